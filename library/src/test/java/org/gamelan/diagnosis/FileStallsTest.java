package org.gamelan.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.file.Conversion;
import org.gamelan.file.FileDefaults;
import org.gamelan.file.FileMode;
import org.gamelan.file.FileView;
import org.gamelan.file.ParallelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class FileStallsTest {
  @RegisterExtension final Stalls stalls = new Stalls();
  @TempDir Path folder;

  /** Stands in for a slow disk. */
  private static final class Slow implements Conversion {
    @Override
    public int extent(Datatype basicType) {
      return (int) basicType.size();
    }

    @Override
    public void write(Datatype basicType, MemorySegment memory, MemorySegment file) {
      LockSupport.parkNanos(Stalls.SLOW.toNanos());
      file.copyFrom(memory);
    }

    @Override
    public void read(Datatype basicType, MemorySegment file, MemorySegment memory) {
      memory.copyFrom(file);
    }
  }

  private ParallelFile open(Communicator world) {
    return ParallelFile.open(world, folder.resolve("data"), FileMode.CREATE, FileMode.WRITE_ONLY);
  }

  @Test
  void slowWorkInTheBackgroundIsNoDeadlock() {
    stalls.assertSilent(
        2,
        world -> {
          FileDefaults.of(world).registerRepresentation("slow", new Slow());
          try (var file = open(world)) {
            file.setView(FileView.BYTES.in("slow"));
            file.nonblocking().writeAll(world.rank() == 0 ? 1 : null).await();
            file.nonblocking().write(1).await();
          }
        });
  }

  @Test
  void aCollectiveThatOneRankNeverMakesIsReported() {
    String report =
        Stalls.failureOf(
            2,
            world -> {
              ParallelFile file = open(world);
              if (world.rank() == 0) {
                file.writeAll(1);
              }
              world.barrier();
            });
    assertThat(report).contains("writeAll()", "the file " + folder.resolve("data"), "barrier()");
  }

  @Test
  void soIsANonblockingOne() {
    String report =
        Stalls.failureOf(
            2,
            world -> {
              ParallelFile file = open(world);
              if (world.rank() == 0) {
                file.nonblocking().writeAll(1).await();
              }
              world.barrier();
            });
    assertThat(report).contains("await(", "the file " + folder.resolve("data"), "barrier()");
  }
}
