package org.gamelan.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.Mpi;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.testing.Job;
import org.gamelan.window.LockType;
import org.gamelan.window.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Surviving lost ranks. */
class RecoveryTest {
  private static final int LONG = 1 << 20;

  private static void awaitDeaths(Communicator world, int count) {
    while (world.failedGroup().size() < count) {
      LockSupport.parkNanos(100_000);
    }
  }

  @Test
  void callsThatNeedTheDeadThrowAndOthersGoOn() {
    Job.runTolerant(
        3,
        (world, killer) -> {
          if (world.rank() == 2) {
            world.send(new int[] {8}, 0, 1);
            world.nonblocking().send(new byte[LONG], 0, 2);
            world.receive(null, 0, 0);
            world.receive(null, 1, 0);
            killer.accept(2);
            return;
          }
          Request waiting = world.nonblocking().receive(new int[1], 2, 9);
          Request offered = world.nonblocking().send(new byte[LONG], 2, 9);
          if (world.rank() == 0) {
            world.probe(2, 2);
          }
          world.send(null, 2, 0);
          assertFails(ErrorClass.PROC_FAILED, waiting::await, "rank 2 has died");
          assertFails(ErrorClass.PROC_FAILED, offered::await, "rank 2 has died");
          assertFails(ErrorClass.PROC_FAILED, () -> world.send(new int[1], 2, 0));
          assertFails(ErrorClass.PROC_FAILED, () -> world.receive(new byte[LONG], 2, 2));
          assertFails(ErrorClass.PROC_FAILED, () -> world.probe(2, 5));
          assertFails(ErrorClass.PROC_FAILED, () -> world.tryProbe(2, 5));
          assertFails(ErrorClass.PROC_FAILED, world::barrier);
          assertFails(ErrorClass.PROC_FAILED, world::duplicate);
          var got = new int[1];
          if (world.rank() == 0) {
            world.receive(got, 2, 1);
            assertThat(got).as("sent whole before the death").containsExactly(8);
          }
          world.sendReceive(new int[] {world.rank()}, 1 - world.rank(), got, 1 - world.rank());
          assertThat(got).containsExactly(1 - world.rank());
          try (var pair = world.createGroup(world.group().exclude(2), 0).orElseThrow()) {
            assertThat(pair.allreduce(1, Op.SUM)).isEqualTo(2);
          }
        });
  }

  @Test
  void aWildcardWaitsAgainOnceTheDeathIsAcknowledged() {
    Job.runTolerant(
        3,
        (world, killer) -> {
          if (world.rank() == 2) {
            world.receive(null, 0, 0);
            killer.accept(2);
          } else if (world.rank() == 1) {
            world.receive(null, 0, 0);
            world.send(new int[] {5}, 0, 1);
          } else {
            var got = new int[1];
            Request any = world.nonblocking().receive(got, Mpi.ANY_SOURCE, 1);
            world.send(null, 2, 0);
            assertFails(ErrorClass.PROC_FAILED_PENDING, any::await, "acknowledgeFailures");
            assertFails(ErrorClass.PROC_FAILED_PENDING, any::test);
            assertFails(ErrorClass.PROC_FAILED_PENDING, () -> Requests.awaitAny(any));
            assertFails(ErrorClass.PROC_FAILED, () -> world.receive(null, Mpi.ANY_SOURCE, 2));
            assertThat(world.acknowledgeFailures(0)).isZero();
            assertThat(world.acknowledgeFailures()).containsExactly(2);
            assertThat(world.acknowledgeFailures(0)).isOne();
            world.send(null, 1, 0);
            assertThat(any.await().source()).isOne();
            assertThat(got).containsExactly(5);
          }
        });
  }

  @Test
  void revokingEndsEveryCallOfThatCommunicatorAlone() {
    Job.runTolerant(
        5,
        (world, _) -> {
          Communicator doomed = world.duplicate();
          assertThat(doomed.isRevoked()).isFalse();
          world.barrier();
          switch (world.rank()) {
            case 0 -> doomed.revoke();
            case 1 -> assertFails(ErrorClass.REVOKED, () -> doomed.receive(null, 2, 0), "Shrink");
            case 2 -> assertFails(ErrorClass.REVOKED, () -> doomed.send(new byte[LONG], 3, 0));
            case 3 -> assertFails(ErrorClass.REVOKED, doomed::barrier);
            default -> assertFails(ErrorClass.REVOKED, () -> doomed.probe(Mpi.ANY_SOURCE, 0));
          }
          assertThat(doomed.isRevoked()).isTrue();
          assertFails(ErrorClass.REVOKED, () -> doomed.send(new int[1], 0, 0));
          assertThat(doomed.agree(~(1 << world.rank()))).isEqualTo(~0b11111);
          assertThat(doomed.shrink().allreduce(1, Op.SUM)).isEqualTo(5);
          assertThat(world.allreduce(1, Op.SUM)).isEqualTo(5);
        });
  }

  @Test
  void agreementThrowsEverywhereUntilAllHaveAcknowledged() {
    Job.runTolerant(
        4,
        (world, killer) -> {
          if (world.rank() == 0) {
            killer.accept(0);
            return;
          }
          assertFails(ErrorClass.PROC_FAILED, () -> world.agree(true), "rank 0 has died");
          if (world.rank() != 3) {
            assertThat(world.acknowledgeFailures()).containsExactly(0);
          }
          assertFails(ErrorClass.PROC_FAILED, () -> world.agree(true));
          world.acknowledgeFailures();
          assertThat(world.nonblocking().agree(world.rank() | 4).value()).isEqualTo(4);
          Communicator left = world.nonblocking().shrink().value();
          assertThat(left.allgather(world.rank())).containsExactly(1, 2, 3);
        });
  }

  @Test
  void twoGroupsAgreeOnEachOthersFlagsAndShrink() {
    Job.runTolerant(
        5,
        (world, killer) -> {
          int side = world.rank() % 2;
          var inter = Intercommunicator.create(world.split(side), 0, world, 1 - side, 0);
          assertThat(inter.agree(side == 0 ? 6 : 3)).isEqualTo(side == 0 ? 3 : 6);
          world.shrink();
          if (world.rank() == 2) {
            killer.accept(2);
            return;
          }
          var left = (Intercommunicator) inter.shrink();
          assertThat(left.allgather(world.rank()))
              .isEqualTo(side == 0 ? new int[] {1, 3} : new int[] {0, 4});
        });
  }

  @Test
  void aLockThatADeadRankHoldsIsNotWaitedFor() {
    Job.runTolerant(
        3,
        (world, killer) -> {
          var window = Window.over(world, new long[4]);
          if (world.rank() == 2) {
            window.lock(LockType.EXCLUSIVE, 0);
            window.put(new long[1], 0, 0);
            window.flush(0);
          }
          world.shrink();
          if (world.rank() == 2) {
            killer.accept(2);
          } else {
            assertFails(
                ErrorClass.PROC_FAILED,
                () -> {
                  try (var _ = window.lock(LockType.EXCLUSIVE, 0)) {
                    window.get(new long[1], 0, 0);
                  }
                });
            awaitDeaths(world, 1);
            assertFails(ErrorClass.PROC_FAILED, window::close);
          }
        });
  }

  @Test
  void aRevocationDuringLongPutsLetsEveryoneFinalize() {
    Job.runTolerant(
        2,
        (world, _) -> {
          var window = Window.over(world, new byte[LONG]);
          world.shrink();
          if (world.rank() == 0) {
            LockSupport.parkNanos(5_000_000);
            world.revoke();
            return;
          }
          assertFails(
              ErrorClass.REVOKED,
              () -> {
                window.lock(LockType.SHARED, 0);
                while (true) {
                  window.put(new byte[LONG], 0, 0);
                  window.flush(0);
                }
              });
        });
  }

  @Test
  void messagesOfARevokedCommunicatorAreNotKept() {
    Job.runTolerant(
        2,
        (world, _) -> {
          Communicator doomed = world.duplicate();
          doomed.send(new int[100], 1 - world.rank(), 0);
          doomed.probe(1 - world.rank(), 0);
          world.barrier();
          doomed.revoke();
          assertThat(world.endpoint().engine().inspection().unexpected()).isEmpty();
        });
  }

  /** The victims are killed from outside, in the middle of whatever they are doing. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
  void survivorsSeeOneHistoryWhoeverDiesWhenever(int seed) {
    int ranks = 5 + seed % 3;
    Map<Long, List<String>> firstHistory = new ConcurrentHashMap<>();
    Job.runTolerant(
        ranks,
        (world, killer) -> {
          var random = new Random(seed);
          int[] victims = {seed % 2, 2 + random.nextInt(ranks - 2)};
          long[] delays = {random.nextInt(3_000_000), random.nextInt(3_000_000)};
          for (int i = 0; i < 2; i++) {
            long delay = delays[i];
            if (world.rank() == victims[i]) {
              Thread.ofPlatform()
                  .start(
                      () -> {
                        LockSupport.parkNanos(delay);
                        killer.accept(world.rank());
                      });
            }
          }
          List<String> history = outlive(world, ranks - 2);
          long job = world.endpoint().context().id();
          assertThat(history).isEqualTo(firstHistory.computeIfAbsent(job, _ -> history));
        });
  }

  private static List<String> outlive(Communicator world, int survivors) {
    var history = new ArrayList<String>();
    for (Communicator left = world; left.size() > survivors; left = left.shrink()) {
      boolean summed = true;
      try {
        var sums = new double[history.size() % 3 == 0 ? 40_000 : 1];
        sums[0] = 1;
        left.allreduce(Mpi.IN_PLACE, sums, Op.SUM);
        assertThat(sums[0]).isEqualTo(left.size());
      } catch (MpiException e) {
        assertThat(e.errorClass()).isIn(ErrorClass.PROC_FAILED, ErrorClass.REVOKED);
        left.revoke();
        summed = false;
      }
      try {
        history.add(left.size() + " " + left.agree(summed));
      } catch (MpiException e) {
        assertThat(e.errorClass()).isEqualTo(ErrorClass.PROC_FAILED);
        history.add(left.size() + " failed");
      }
    }
    return history;
  }

  @Test
  void withoutTheFlagAgreeingWorksAndRevokingSaysWhatIsMissing() {
    Job.runOnAll(
        3,
        world -> {
          assertThat(world.agree(world.rank() != 1)).isFalse();
          assertThat(world.shrink().size()).isEqualTo(3);
          assertFails(ErrorClass.UNSUPPORTED_OPERATION, world::revoke, "--fault-tolerant");
        });
  }
}
