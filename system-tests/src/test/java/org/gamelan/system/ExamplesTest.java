package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private static List<String> output(int ranks, String file) {
    return Command.example(ranks, file).run().succeeded().lines();
  }

  @Test
  void heatIsTheSameOnAnyNumberOfRanks(@TempDir Path one, @TempDir Path six) throws IOException {
    List<String> serial = Command.example(1, "Heat.java").in(one).run().succeeded().lines();
    List<String> parallel = Command.example(6, "Heat.java").in(six).run().succeeded().lines();
    assertThat(parallel.getFirst()).endsWith("on 3 x 2 ranks");
    assertThat(parallel.subList(1, parallel.size()))
        .hasSize(6)
        .isEqualTo(serial.subList(1, serial.size()));
    assertThat(Files.mismatch(one.resolve("heat.png"), six.resolve("heat.png"))).isEqualTo(-1);
    var picture = ImageIO.read(six.resolve("heat.png").toFile());
    assertThat(picture.getRGB(75, 80)).as("the hottest burner").isEqualTo(0xffffffff);
    assertThat(picture.getRGB(0, 0)).as("a corner").isEqualTo(0xff000000);

    // A job that was killed in a checkpoint leaves a draft, and the last checkpoint as it was.
    Command.example(4, "Heat.java", "saved", 2000).in(six).run().succeeded();
    List<String> resumed =
        Command.example(3, "Heat.java", "saved").in(six).run().succeeded().lines();
    assertThat(resumed.subList(1, resumed.size()))
        .containsExactly("Going on from step 2000", serial.get(5), serial.get(6));
    assertThat(Files.mismatch(one.resolve("heat.png"), six.resolve("heat.png"))).isEqualTo(-1);
    assertThat(six.resolve("saved")).hasSize(4 + 256 * 256 * 8);
  }

  @Test
  void hello() {
    assertThat(output(3, "Hello.java"))
        .containsExactly(
            "Hello from rank 0 of 3", "Hello from rank 1 of 3", "Hello from rank 2 of 3");
  }

  @Test
  void headerStruct() {
    String header =
        "Header[width=640, height=480, pages=12, depth=16, channels=1, offset=4096, bytes=7372800]";
    assertThat(output(2, "HeaderStruct.java"))
        .containsExactlyInAnyOrder(
            "rank 0 has " + header,
            "rank 1 has " + header,
            "As a datatype it has size 36 and extent 40");
  }

  @Test
  void twoLayouts() {
    String doubles = " and [1.5, 2.5, 10.0, 20.0, 30.0, 40.0]";
    assertThat(output(2, "TwoLayouts.java"))
        .containsExactlyInAnyOrder("rank 0 got 1" + doubles, "rank 1 got 0" + doubles);
  }

  @Test
  void reduceScatterBetweenGroups() {
    assertThat(output(5, "ReduceScatterBetweenGroups.java"))
        .containsExactlyInAnyOrder(
            "rank 0 got [90, 93, 96]",
            "rank 1 got [99, 102, 105]",
            "rank 2 got [10]",
            "rank 3 got [12, 14]",
            "rank 4 got [16, 18, 20]");
    Command.example(2, "ReduceScatterBetweenGroups.java").run().failed(2, "needs 5 ranks");
  }

  @Test
  void conjugateGradient() {
    assertThat(output(3, "ConjugateGradient.java"))
        .singleElement()
        .asString()
        .startsWith("Solved 100000 equations");
  }

  @Test
  void sampleSort() {
    assertThat(output(3, "SampleSort.java"))
        .singleElement()
        .asString()
        .matches("Sorted 750000 keys into \\[2\\d{5}, 2\\d{5}, 2\\d{5}]");
  }
}
