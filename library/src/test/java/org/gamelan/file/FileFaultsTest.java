package org.gamelan.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.datatype.Datatype.BYTE;
import static org.gamelan.file.FileMode.CREATE;
import static org.gamelan.file.FileMode.READ_WRITE;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.info.Info;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFaultsTest {
  @TempDir Path folder;

  /** Stores bytes as they are, and takes a step whenever it has been given some that were read. */
  private record Watching(Runnable step) implements Conversion {
    @Override
    public int extent(Datatype basicType) {
      return 1;
    }

    @Override
    public void write(Datatype basicType, MemorySegment memory, MemorySegment file) {
      file.copyFrom(memory);
    }

    @Override
    public void read(Datatype basicType, MemorySegment file, MemorySegment memory) {
      step.run();
      memory.copyFrom(file);
    }
  }

  @Test
  void aDeathAmidTheRoundsReleasesEverySurvivor() {
    Job.runTolerant(
        5,
        (world, killer) -> {
          Runnable step = world.rank() == 3 ? () -> killer.accept(3) : () -> {};
          FileDefaults.of(world).registerRepresentation("watched", new Watching(step));
          Info hints = Info.of("collective_buffering", "true").set("cb_buffer_size", "64");
          var file =
              ParallelFile.open(world, folder.resolve("data"), List.of(CREATE, READ_WRITE), hints);
          file.setView(FileView.of(world.rank(), BYTE, BYTE.resized(0, 5).commit()).in("watched"));
          file.writeAll(new byte[1000]);
          if (world.rank() == 3) {
            file.readAtAll(0, new byte[1000]);
            return;
          }
          assertFails(ErrorClass.PROC_FAILED, () -> file.readAtAll(0, new byte[1000]));
          assertFails(ErrorClass.PROC_FAILED, file::close);
          assertThat(world.shrink().allreduce(1, Op.SUM)).isEqualTo(4);
        });
  }

  @Test
  void revokingACommunicatorReachesItsFiles() {
    Job.runTolerant(
        3,
        (world, _) -> {
          Communicator doomed = world.duplicate();
          var file = ParallelFile.open(doomed, folder.resolve("data"), CREATE, READ_WRITE);
          var other = ParallelFile.open(world, folder.resolve("other"), CREATE, READ_WRITE);
          if (world.rank() == 0) {
            doomed.revoke();
          }
          assertFails(ErrorClass.REVOKED, () -> file.writeAll(1));
          assertFails(ErrorClass.REVOKED, file::close);
          other.writeAll(1);
          other.close();
        });
  }
}
