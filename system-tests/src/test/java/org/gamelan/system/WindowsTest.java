package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowsTest {
  private static final int WIDTH = 301;
  private static final int HEIGHT = 97;

  @ParameterizedTest
  @CsvSource({"GAMELAN_OS, auto", "GAMELAN_OS, portable", "GAMELAN_CROSS_MEMORY, off"})
  @DisabledIfEnvironmentVariable(named = "GAMELAN_TRANSPORT", matches = "tcp")
  void windowsWorkBetweenProcessesWhateverTheSystemAllows(String setting, String value) {
    Result result = Command.ranks(3, WindowProgram.class, "sum").env(setting, value).run();
    assertThat(result.succeeded().lines()).containsExactly("[33]", "[33]", "[33]");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void libraryMemoryGoesBackToTheSystem() {
    assertThat(Command.ranks(1, WindowProgram.class, "memory").run().succeeded().lines())
        .containsExactly("1", "0", "1");
  }

  @Test
  void aBadAccessInsideAWindowsScopeEndsTheJob() {
    Command.ranks(3, WindowProgram.class, "throw")
        .run()
        .failed(1, "MPI_ERR_RMA_RANGE on rank 1 in put");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 5, 6, 7, 8})
  void thePipelineEqualsASerialFilter(int ranks, @TempDir Path folder) throws IOException {
    int[] pixels = new Random(ranks).ints(WIDTH * HEIGHT, 20_000, 45_000).toArray();
    var image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_USHORT_GRAY);
    image.getRaster().setPixels(0, 0, WIDTH, HEIGHT, pixels);
    ImageIO.write(image, "png", folder.resolve("in.png").toFile());

    Command.example(ranks, "ImagePipeline.java", "in.png", "out.png").in(folder).run().succeeded();

    var expected = new int[pixels.length];
    Arrays.setAll(expected, i -> sharpened(pixels, i % WIDTH, i / WIDTH));
    var written = ImageIO.read(folder.resolve("out.png").toFile()).getRaster();
    assertThat(Arrays.mismatch(written.getPixels(0, 0, WIDTH, HEIGHT, (int[]) null), expected))
        .isEqualTo(-1);
  }

  private static int sharpened(int[] pixels, int x, int y) {
    int around =
        at(pixels, x - 1, y) + at(pixels, x + 1, y) + at(pixels, x, y - 1) + at(pixels, x, y + 1);
    return Math.clamp(5L * at(pixels, x, y) - around, 0, 65_535);
  }

  private static int at(int[] pixels, int x, int y) {
    return pixels[Math.clamp(y, 0, HEIGHT - 1) * WIDTH + Math.clamp(x, 0, WIDTH - 1)];
  }

  @Test
  void matrixWindow() {
    assertThat(Command.example(2, "MatrixWindow.java").run().succeeded().lines())
        .containsExactlyInAnyOrder(
            "Column 2 is [13.0, 20.0, 37.0, 49.0]",
            "[1.0, 2.0, 13.0, 4.0, 5.0]",
            "[0.0, 0.0, 20.0, 0.0, 0.0]",
            "[0.0, 6.0, 37.0, 0.0, 0.0]",
            "[0.0, 8.0, 49.0, 0.0, 0.0]");
  }

  @Test
  void workCounter() {
    List<String> lines = Command.example(3, "WorkCounter.java").run().succeeded().lines();
    assertThat(lines.getFirst()).isEqualTo("There are 148933 primes below 2000000");
    String[] shares = lines.getLast().replaceAll("[^\\d,]", "").split(",", -1);
    assertThat(Arrays.stream(shares).mapToInt(Integer::parseInt).sum()).isEqualTo(200);
  }
}
