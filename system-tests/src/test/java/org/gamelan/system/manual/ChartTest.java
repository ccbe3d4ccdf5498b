package org.gamelan.system.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.ROOT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChartTest {
  @Test
  void onlyRatiosToTheBestCLibraryAreRead() {
    String page =
        """
        ## Messages
        | Row | Gamelan | Best C / Gamelan |
        |---|--:|--:|
        | 8 B | 0.234 | 1.77x |

        | Row | MPJ Express / MPJ dialect |
        | 8 B | 48.64x |
        ## Collectives
        Ratios on 2 ranks. The barrier's is 2.15x.

        | | 8 B | 1 KiB |
        | broadcast | 1.38 | 0.65 |
        """;
    assertThat(Chart.ratios(page.lines().toList()))
        .isEqualTo(Map.of("Messages", List.of(1.77), "Collectives, 2 ranks", List.of(1.38, 0.65)));
  }

  @Test
  void chartShowsTheCurrentResults() throws IOException {
    var ratios = Chart.ratios(Files.readAllLines(ROOT.resolve("docs/results.md")));
    assertThat(ratios).isNotEmpty();
    Path chart = ROOT.resolve("docs/results.svg");
    if ("write".equals(System.getProperty("pages"))) {
      Files.writeString(chart, Chart.svg(ratios));
    }
    assertThat(Files.readString(chart))
        .withFailMessage("%s is out of date. Run this test with -Dpages=write.", chart)
        .isEqualTo(Chart.svg(ratios));
  }
}
