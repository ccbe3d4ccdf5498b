package org.gamelan.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.gamelan.file.FileView;
import org.gamelan.system.Command;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same program, in C under MPICH and in Java, writes the same bytes and reads the other's. */
class FileExchangeTest {
  @Test
  void bothWriteTheSameFileAndReadEachOthers(@TempDir Path folder) throws Exception {
    Path mpich = CondaMpi.MPICH.prefix();
    Path twin = folder.resolve("exchange");
    Path libraries = mpich.resolve("lib");
    Command.of("cc", "-o", twin, Command.ROOT.resolve("cluster-tests/src/test/c/exchange.c"))
        .with("-I" + mpich.resolve("include"), "-L" + libraries, "-Wl,-rpath," + libraries, "-lmpi")
        .run()
        .succeeded();
    Supplier<Command> inC =
        () ->
            Command.of(mpich.resolve("bin/mpiexec"), "-n", FileExchange.RANKS, twin)
                .env("UCX_TLS", "sm,self");
    for (String representation : List.of(FileView.NATIVE, FileView.EXTERNAL32)) {
      Path fromC = folder.resolve("c-" + representation);
      Path fromJava = folder.resolve("java-" + representation);
      inC.get().with("write", representation, fromC).run().succeeded();
      FileExchange.run(true, representation, fromJava);
      assertThat(Files.mismatch(fromC, fromJava))
          .as("first difference, " + representation)
          .isEqualTo(-1);
      inC.get().with("read", representation, fromJava).run().succeeded();
      FileExchange.run(false, representation, fromC);
    }
    assertThat(Files.mismatch(folder.resolve("c-native"), folder.resolve("c-external32")))
        .isNotNegative();
  }
}
