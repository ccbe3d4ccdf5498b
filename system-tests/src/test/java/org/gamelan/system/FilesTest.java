package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.gamelan.file.ArrayFile;
import org.gamelan.file.ArrayPart;
import org.gamelan.file.FileMode;
import org.gamelan.file.ParallelFile;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only processes can show: limits that the system enforces, and being killed. */
class FilesTest {
  @TempDir Path folder;

  /** Writes a mebibyte from each rank to a file, and prints how that ends. */
  public static final class Writer {
    private Writer() {}

    public static void main(String[] arguments) {
      try (var mpi = Mpi.start()) {
        Path path = Path.of(arguments[0]);
        try (var file =
            ParallelFile.open(mpi.world(), path, FileMode.CREATE, FileMode.WRITE_ONLY)) {
          System.out.println(file.writeOrdered(new byte[1 << 20]));
        } catch (MpiException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }

  /** Saves so many steps of an array in which every cell holds the step. */
  public static final class Checkpointer {
    static final int CELLS = 1 << 21;

    private Checkpointer() {}

    public static void main(String[] arguments) {
      try (var mpi = Mpi.start()) {
        var line = Cartesian.create(mpi.world(), Grid.of(mpi.world().size()));
        var part = ArrayPart.of(line, CELLS);
        var cells = new int[(int) part.count(0)];
        for (int step = 1; step <= Integer.parseInt(arguments[1]); step++) {
          Arrays.fill(cells, step);
          ArrayFile.write(line, Path.of(arguments[0]), new int[] {step}, part, cells);
        }
      }
    }
  }

  private List<Path> drafts() {
    return Stream.of(folder.toFile().list())
        .filter(name -> name.endsWith(".part"))
        .map(folder::resolve)
        .toList();
  }

  private static void signal(String name, List<ProcessHandle> processes) {
    Command.of("sh", "-c", "kill -s " + name + " \"$@\"", "kill")
        .with(processes.stream().filter(ProcessHandle::isAlive).map(ProcessHandle::pid).toArray())
        .run()
        .succeeded();
  }

  private boolean isHalfWritten(Path draft) {
    long bytes = draft.toFile().length();
    return bytes > 0 && bytes < Integer.BYTES * (Checkpointer.CELLS + 1L);
  }

  @Test
  void aJobThatIsKilledAmidACheckpointLeavesThePreviousOneWhole() throws IOException {
    Path path = folder.resolve("state");
    try (var job = Command.ranks(3, Checkpointer.class, path, Integer.MAX_VALUE).start()) {
      job.await("the first checkpoint", () -> Files.exists(path));
      List<ProcessHandle> ranks = job.handle().descendants().toList();
      job.await(
          "a moment with half a draft",
          () -> {
            signal("CONT", ranks);
            signal("STOP", ranks);
            return drafts().stream().anyMatch(this::isHalfWritten);
          });
      ranks.forEach(ProcessHandle::destroyForcibly);
      job.finish();
    }
    assertThat(drafts()).hasSize(1);
    IntBuffer saved =
        ByteBuffer.wrap(Files.readAllBytes(path)).order(ByteOrder.nativeOrder()).asIntBuffer();
    var whole = new int[Checkpointer.CELLS + 1];
    Arrays.fill(whole, saved.get(0));
    assertThat(saved.get(0)).isPositive();
    assertThat(saved.mismatch(IntBuffer.wrap(whole))).isEqualTo(-1);

    Command.ranks(2, Checkpointer.class, path, 1).run().succeeded();
    assertThat(drafts()).isEmpty();
  }

  @Test
  void aDeniedPermissionFailsOnEveryRank() throws IOException {
    Path path = Files.createFile(folder.resolve("guarded"));
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("r--r--r--"));
    // Root passes every check of permissions, unless it gives that right up.
    Command unprivileged =
        Files.isWritable(path)
            ? Command.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
            : Command.of("env");
    List<String> lines =
        unprivileged
            .with(Command.ROOT.resolve("bin/mpiexec"), "-n", 2, Writer.class.getName(), path)
            .env("CLASSPATH", Command.testClasses())
            .run()
            .succeeded()
            .lines();
    assertThat(lines)
        .hasSize(2)
        .allSatisfy(
            line ->
                assertThat(line).contains("MPI_ERR_ACCESS", path.toString(), "permission denied"));
  }
}
