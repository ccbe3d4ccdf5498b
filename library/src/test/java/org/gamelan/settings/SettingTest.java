package org.gamelan.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gamelan.error.ErrorClass;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SettingTest {
  private static final String PROPERTY = "gamelan.cross.memory";

  @AfterEach
  void reset() {
    System.clearProperty(PROPERTY);
  }

  @Test
  void theManualListsEverySetting() throws IOException {
    String page = Files.readString(Path.of("../docs/settings.md"));
    assertThat(Setting.values())
        .allMatch(setting -> page.contains("| `" + setting.variable() + "`"));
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
