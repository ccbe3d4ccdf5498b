package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.Arrays;
import org.gamelan.Mpi;
import org.gamelan.os.Os;
import org.gamelan.reduction.Op;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real jobs on the path that macOS and Windows take. */
class PortableTest {
  @TempDir Path temporary;

  private Result job(String ending) {
    return Command.ranks(3, Ring.class, ending)
        .env("GAMELAN_OS", "portable")
        .env("TMPDIR", temporary)
        .run();
  }

  @Test
  void messagesCollectivesAndLibraryMemoryWork() {
    assertThat(job("finalize").succeeded().lines())
        .containsOnly("PortableOs 6 " + (6 << 18))
        .hasSize(3);
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void anAbortLeavesNoMappedFile() {
    String file = job("abort").failed(9).lines().getLast();
    assertThat(file).startsWith(temporary.toString());
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aMisspeltPathIsRefusedAtTheStart() {
    Result result = Command.ranks(2, Ring.class, "finalize").env("GAMELAN_OS", "portabel").run();
    assertThat(result.failed(1).err())
        .contains("in start", "GAMELAN_OS", "portabel", "[auto, portable]")
        .doesNotContain("Initializer");
  }

  static final class Ring {
    private static final int LONG = 1 << 18;

    private Ring() {}

    static void main(String[] arguments) {
      try (var mpi = Mpi.start()) {
        var world = mpi.world();
        int rank = world.rank();
        MemorySegment out = mpi.allocate(LONG).fill((byte) (rank + 1));
        MemorySegment in = mpi.allocate(LONG);
        var request = world.nonblocking().receive(in, (rank + 2) % 3, 0);
        world.send(out, (rank + 1) % 3, 0);
        request.await();
        int[] values = new int[LONG];
        Arrays.setAll(values, i -> in.get(ValueLayout.JAVA_BYTE, i));
        int[] sums = new int[LONG];
        world.allreduce(values, sums, Op.SUM);
        if (arguments[0].equals("finalize")) {
          String path = Os.CURRENT.getClass().getSimpleName();
          IO.println(
              path + " " + world.allreduce(rank + 1, Op.SUM) + " " + Arrays.stream(sums).sum());
        } else if (rank == 0) {
          IO.println(Os.CURRENT.createShared(LONG).name());
          world.abort(9, "on purpose");
        }
        world.barrier();
      }
    }
  }
}
