package org.gamelan.info;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class InfoTest {
  @Property(seed = "1")
  void agreesWithAnOrderedMap(@ForAll List<Short> steps) {
    var info = Info.of();
    var model = new LinkedHashMap<String, String>();
    for (short step : steps) {
      String key = "key" + step % 4;
      if (step % 3 != 0) {
        info.set(key, "value" + step);
        model.put(key, "value" + step);
      } else if (model.remove(key) != null) {
        info.delete(key);
      } else {
        assertThatThrownBy(() -> info.delete(key)).hasMessageContainingAll("INFO_NOKEY", key);
      }
      assertThat(info.get(key)).isEqualTo(Optional.ofNullable(model.get(key)));
    }
    assertThat(IntStream.range(0, info.size()).mapToObj(info::key))
        .containsExactlyElementsOf(model.keySet());
    assertThat(info.duplicate().toMap()).containsExactlyEntriesOf(model);
  }

  @Test
  void aDuplicateIsIndependentAndCanBeChanged() {
    assertThat(Info.NONE.duplicate().set("a", "1").size()).isOne();
    assertThat(Info.NONE.size()).isZero();
    assertThatThrownBy(() -> Info.NONE.set("a", "1")).hasMessageContaining("Info.of()");
  }

  @Test
  void limitsAreStated() {
    var info = Info.of("k".repeat(255), "v".repeat(Info.MAX_VALUE_LENGTH));
    assertThatThrownBy(() -> info.set("k".repeat(256), "")).hasMessageContainingAll("255", "256");
    assertThatThrownBy(() -> info.get("")).hasMessageContaining("INFO_KEY");
    assertThatThrownBy(() -> info.set("k", "v".repeat(Info.MAX_VALUE_LENGTH + 1)))
        .hasMessageContaining("INFO_VALUE");
    assertThatThrownBy(() -> info.key(1)).hasMessageContaining("key number 1");
    assertThatThrownBy(() -> Info.of("a", "1", "b")).hasMessageContaining("\"b\" has no value");
  }

  @Test
  void theEnvironmentNamesTheWorkingFolder() {
    assertThat(Info.environment().get("wdir")).contains(System.getProperty("user.dir"));
  }
}
