package org.gamelan.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.io.IOException;
import java.util.List;
import org.gamelan.error.ErrorClass;
import org.gamelan.testing.Pages;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SettingTest {
  private static final String PROPERTY = "gamelan.cross.memory";

  @AfterEach
  void reset() {
    System.clearProperty(PROPERTY);
  }

  @Test
  void theManualsTableComesFromTheSettings() throws IOException {
    var table =
        new StringBuilder("| Variable | Values, default first | Meaning |\n|---|---|---|\n");
    for (Setting setting : Setting.all()) {
      String values =
          setting.choices().isEmpty()
              ? setting.legalValues()
              : "`" + String.join("`, `", setting.choices()) + "`";
      table.append(
          "| `%s` | %s | %s |\n".formatted(setting.variable(), values, setting.description()));
    }
    Pages.assertGenerated("settings.md", table.toString());
  }

  @Test
  void aSettingIsFoundByAnyOfItsNames() {
    for (String name : List.of("CROSS_MEMORY", "GAMELAN_CROSS_MEMORY", PROPERTY)) {
      assertThat(Setting.named(name)).contains(Setting.CROSS_MEMORY);
    }
    assertThat(Setting.named("cross")).isEmpty();
  }

  @Test
  void aValueIsCheckedWhenItIsSet() {
    assertThat(Setting.CROSS_MEMORY.origin()).isEqualTo(Setting.Origin.DEFAULT);
    Setting.CROSS_MEMORY.set("off");
    assertFails(ErrorClass.ARG, () -> Setting.CROSS_MEMORY.set("maybe"), "one of [on, off]");
    assertFails(ErrorClass.ARG, () -> Setting.NP.set("0"), "a whole number from 1");
    assertFails(ErrorClass.ARG, () -> Setting.STALL_SECONDS.set("1e3"), "a number above 0");
    assertThat(Setting.CROSS_MEMORY.value()).isEqualTo("off");
    assertThat(Setting.CROSS_MEMORY.origin()).isEqualTo(Setting.Origin.PROPERTY);
    assertThat(Setting.NP.count()).isEmpty();
  }

  @Test
  void caseAndSpacesDoNotMatter() {
    System.setProperty(PROPERTY, " Off ");
    assertThat(Setting.CROSS_MEMORY.isOn()).isFalse();
  }

  @Test
  void aWrongValueListsTheRightOnes() {
    System.setProperty(PROPERTY, "maybe");
    assertFails(
        ErrorClass.ARG,
        Setting.CROSS_MEMORY::value,
        "GAMELAN_CROSS_MEMORY",
        "\"maybe\"",
        "[on, off]");
  }
}
