package org.gamelan.file;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.datatype.Datatype.BYTE;
import static org.gamelan.file.FileMode.CREATE;
import static org.gamelan.file.FileMode.READ_WRITE;
import static org.gamelan.testing.Failures.assertFails;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.info.Info;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFaultsTest {
  @TempDir Path folder;

  /** The death must fall where one survivor has finished a round's all-to-all and another not. */
  @RepeatedTest(8)
  void aDeathAmidTheRoundsReleasesEverySurvivor(RepetitionInfo repetition) {
    Job.runTolerant(
        5,
        (world, killer) -> {
          Info hints = Info.of("collective_buffering", "true").set("cb_buffer_size", "16");
          var file =
              ParallelFile.open(world, folder.resolve("data"), List.of(CREATE, READ_WRITE), hints);
          file.setView(FileView.of(world.rank(), BYTE, BYTE.resized(0, 5).commit()));
          Runnable work =
              () -> {
                while (true) {
                  file.writeAtAll(0, new byte[1000]);
                  file.readAtAll(0, new byte[1000]);
                }
              };
          // Nobody is still in an earlier call when the clock starts.
          if (world.rank() != 3) {
            world.send(null, 3, 0);
          } else {
            for (int rank : List.of(0, 1, 2, 4)) {
              world.receive(null, rank, 0);
            }
            CompletableFuture.delayedExecutor(repetition.getCurrentRepetition(), MILLISECONDS)
                .execute(() -> killer.accept(3));
            work.run();
          }
          assertFails(ErrorClass.PROC_FAILED, work::run);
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
