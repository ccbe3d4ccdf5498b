package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.gamelan.file.FileMode;
import org.gamelan.file.ParallelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only processes can show: limits that the system enforces. */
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
