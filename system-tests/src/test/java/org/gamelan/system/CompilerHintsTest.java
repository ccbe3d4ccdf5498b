package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The JVM ignores a hint for a method that does not exist, so a renaming would go unnoticed. */
class CompilerHintsTest {
  @Test
  void everyHintNamesAMethod() throws IOException, ClassNotFoundException {
    List<String[]> hints =
        Files.readAllLines(Command.ROOT.resolve("libexec/compiler-hints")).stream()
            .filter(line -> line.contains("::") && !line.contains(".*::"))
            .map(line -> line.split(" ", -1)[1].split("::", -1))
            .toList();
    assertThat(hints).isNotEmpty();
    for (String[] hint : hints) {
      assertThat(Class.forName(hint[0], false, getClass().getClassLoader()).getDeclaredMethods())
          .extracting(Method::getName)
          .as(String.join("::", hint))
          .anyMatch(name -> name.matches(hint[1].replace("*", ".*")));
    }
  }
}
