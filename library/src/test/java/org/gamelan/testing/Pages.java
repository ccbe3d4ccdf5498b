package org.gamelan.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Pages of the manual whose end comes from the code. */
public final class Pages {
  private static final String MARK =
      "<!-- The rest is generated: run the library's tests with -Dpages=write. -->\n\n";

  private Pages() {}

  /** The page ends with that text. With {@code -Dpages=write}, it is made to. */
  public static void assertGenerated(String name, String text) throws IOException {
    Path page = Path.of("../docs", name);
    String present = Files.readString(page);
    assertThat(present).contains(MARK);
    String wanted = present.substring(0, present.indexOf(MARK)) + MARK + text;
    if ("write".equals(System.getProperty("pages"))) {
      Files.writeString(page, wanted);
    }
    assertThat(Files.readString(page))
        .as("%s is out of date; run this test with -Dpages=write", page)
        .isEqualTo(wanted);
  }
}
