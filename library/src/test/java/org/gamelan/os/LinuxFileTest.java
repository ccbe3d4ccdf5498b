package org.gamelan.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.gamelan.os.Libc.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class LinuxFileTest {
  private static final long FCNTL = 72;
  private static final long F_SETSIG = 10;
  private static final long F_SETLEASE = 1024;
  private static final long F_GETLEASE = 1025;
  private static final long F_RDLCK = 0;
  private static final long SIGWINCH = 28;

  @Test
  @Timeout(20)
  void anOpenWaitsForALeaseToBeGivenUp(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path path = Files.write(folder.resolve("leased"), new byte[3]);
    long holder;
    try (Arena arena = Arena.ofConfined()) {
      holder = Libc.syscall(Platform.OPENAT, 0, arena.allocateFrom(path.toString()).address(), 0);
    }
    // The usual signal for a broken lease would end this process.
    assertThat(Libc.syscall(FCNTL, holder, F_SETSIG, SIGWINCH)).isZero();
    assertThat(Libc.syscall(FCNTL, holder, F_SETLEASE, F_RDLCK)).isZero();
    var opened =
        CompletableFuture.supplyAsync(
            () -> new LinuxFile(path, new OpenFile.Intent(true, true, false, false)));
    while (Libc.syscall(FCNTL, holder, F_GETLEASE, 0) == F_RDLCK) {
      Thread.sleep(1);
    }
    assertThat(Libc.syscall(Platform.CLOSE, holder, 0, 0)).isZero();
    assertThat(opened.join().size()).isEqualTo(3);
    opened.join().close();
  }
}
