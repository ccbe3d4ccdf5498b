package org.gamelan.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.testing.Job;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrayFileTest {
  @TempDir Path folder;

  record Stamp(int step, double time) {}

  private Path path() {
    return folder.resolve("array");
  }

  /** Each cell holds its index in the array, and the halo holds -1. */
  private static int[][][] cube(ArrayPart part, int halo) {
    int[] n = IntStream.range(0, 3).map(d -> (int) part.count(d)).toArray();
    var cells = new int[n[0] + 2 * halo][n[1] + 2 * halo][n[2] + 2 * halo];
    Arrays.stream(cells).flatMap(Arrays::stream).forEach(row -> Arrays.fill(row, -1));
    for (int i = 0; i < n[0]; i++) {
      for (int j = 0; j < n[1]; j++) {
        for (int k = 0; k < n[2]; k++) {
          long row = (part.start(0) + i) * part.size(1) + part.start(1) + j;
          cells[i + halo][j + halo][k + halo] = (int) (row * part.size(2) + part.start(2) + k);
        }
      }
    }
    return cells;
  }

  private static ArrayPart slab(Communicator world, long length) {
    try (var line = Cartesian.create(world, Grid.of(world.size()))) {
      return ArrayPart.of(line, length);
    }
  }

  @Test
  void anArrayIsWrittenByOneGridAndReadByAnother() throws IOException {
    Job.runOnAll(
        6,
        world -> {
          var grid = Cartesian.create(world, Grid.of(1, 2, 3));
          ArrayPart part = ArrayPart.of(grid, 4, 7, 11).withHalo(1);
          ArrayFile.write(grid, path(), new Stamp(5, 0.25), part, cube(part, 1));
        });
    var disk = ByteBuffer.wrap(Files.readAllBytes(path())).order(ByteOrder.nativeOrder());
    assertThat(disk.position(12).slice().order(disk.order()).asIntBuffer())
        .isEqualTo(IntBuffer.wrap(IntStream.range(0, 4 * 7 * 11).toArray()));
    assertThat(folder.toFile().list()).containsExactly("array");
    // One of the five ranks has no plane.
    Job.runOnAll(
        5,
        world -> {
          var grid = Cartesian.create(world, Grid.of(5, 1));
          ArrayPart part = ArrayPart.of(grid, 4, 7, 11);
          var cells = new int[(int) part.count(0)][7][11];
          var stamp = new Stamp[1];
          ArrayFile.read(grid, path(), stamp, part, cells);
          assertThat(cells).isDeepEqualTo(cube(part, 0));
          assertThat(stamp).containsExactly(new Stamp(5, 0.25));
        });
  }

  @Test
  void mistakesFailOnEveryRankAndLeaveTheFileAlone() throws IOException {
    Files.write(path(), new byte[] {1, 2, 3});
    Job.runOnAll(
        3,
        world -> {
          ArrayPart part = slab(world, 6);
          var cells = new int[2];
          assertFails(
              ErrorClass.COUNT,
              () -> ArrayFile.write(world, path(), part, new int[2 + world.rank()]));
          assertFails(
              ErrorClass.SIZE, () -> ArrayFile.read(world, path(), part, cells), "3 bytes", "24");
          var same = ArrayPart.of(new long[] {6}, new long[] {2}, new long[] {0});
          assertFails(
              ErrorClass.ARG, () -> ArrayFile.write(world, path(), same, cells), "overlaps");
          var loose = ArrayPart.of(new long[] {7}, new long[] {2}, new long[] {2L * world.rank()});
          assertFails(ErrorClass.ARG, () -> ArrayFile.write(world, path(), loose, cells), "6 of");
          Object mixed = world.rank() == 1 ? new long[2] : cells;
          assertFails(ErrorClass.NOT_SAME, () -> ArrayFile.write(world, path(), part, mixed));
          assertFails(
              ErrorClass.NO_SUCH_FILE,
              () -> ArrayFile.read(world, folder.resolve("no"), part, cells));
        });
    assertThat(path()).hasBinaryContent(new byte[] {1, 2, 3});
  }

  @Test
  void aFolderThatIsNotSharedFailsTheWrite() throws IOException {
    Files.write(path(), new byte[] {1, 2, 3});
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    Job.TCP.run(
        3,
        world -> {
          Path seen = world.rank() == 2 ? elsewhere.resolve("array") : path();
          ArrayPart part = slab(world, 6);
          assertFails(
              ErrorClass.NO_SUCH_FILE,
              () -> ArrayFile.write(world, seen, part, new int[2]),
              "every host has the folder");
        });
    assertThat(path()).hasBinaryContent(new byte[] {1, 2, 3});
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("array", "elsewhere");
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  void onlyThisFilesStaleDraftsAreDeleted() throws IOException {
    String suffix = ".0123456789abcdef.part";
    for (String name : List.of("array" + suffix, "array2" + suffix, "array.old.part")) {
      Files.createFile(folder.resolve(name));
    }
    Job.THREADS.run(1, world -> ArrayFile.write(world, path(), slab(world, 2), new int[2]));
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("array", "array2" + suffix, "array.old.part");
  }

  @Test
  void aWriteThatFailsHalfwayLeavesTheOldFileWhole() throws IOException {
    Files.write(path(), new byte[] {1, 2, 3});
    Job.THREADS.run(
        2,
        world -> {
          // A null record is found only when its turn comes, after much has been written.
          var cells = new Stamp[100_000];
          Arrays.fill(cells, 0, cells.length - world.rank(), new Stamp(1, 1));
          ArrayPart part = slab(world, 2L * cells.length);
          assertFails(ErrorClass.BUFFER, () -> ArrayFile.write(world, path(), part, cells));
          assertThat(folder.toFile().list()).containsExactly("array");
        });
    assertThat(path()).hasBinaryContent(new byte[] {1, 2, 3});
  }
}
