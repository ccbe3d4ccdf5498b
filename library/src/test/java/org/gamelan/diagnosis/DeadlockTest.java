package org.gamelan.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gamelan.diagnosis.Stalls.SLOW;
import static org.gamelan.diagnosis.Stalls.failureOf;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.reduction.Op;
import org.gamelan.request.Requests;
import org.gamelan.settings.Setting;
import org.gamelan.testing.Job;
import org.gamelan.window.LockType;
import org.gamelan.window.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The wording of each shape of deadlock, and its legal twin. */
class DeadlockTest {
  @RegisterExtension final Stalls stalls = new Stalls();

  private static int other(Communicator world) {
    return 1 - world.rank();
  }

  private static void dawdle(Communicator world, int rank) throws InterruptedException {
    if (world.rank() == rank) {
      Thread.sleep(SLOW);
    }
  }

  @Test
  void bothReceiveFirst() {
    assertThat(failureOf(2, world -> world.receive(new int[1], other(world), 7)))
        .isEqualTo(
            """
            Deadlock: no rank can go on.
              rank 0 waits in receive(from 1, tag 7) at DeadlockTest.java:N
              rank 1 waits in receive(from 0, tag 7) at DeadlockTest.java:N
            Each waits for the other to send first. Use sendReceive, or let one side send first.\
            """);
  }

  @Test
  void slowSenderIsNoDeadlock() {
    stalls.assertSilent(
        2,
        world -> {
          dawdle(world, 1);
          world.sendReceiveReplace(new int[1], other(world), 7, other(world), 7);
        });
  }

  @Test
  void everyBlockedCallThrowsOnEveryTransport() {
    Job.runOnAll(
        3,
        world ->
            assertFails(
                ErrorClass.OTHER,
                () -> world.probe(Mpi.ANY_SOURCE, Mpi.ANY_TAG),
                "on rank " + world.rank() + " in probe: Deadlock",
                "ranks 0-2 wait in probe(from any rank, any tag)",
                "a message that no rank will send"));
  }

  @Test
  void bothSendLongMessagesFirst() {
    assertThat(failureOf(2, world -> world.send(new double[20_000], other(world), 1)))
        .contains(
            "rank 0 waits in send(to 1, tag 1) at", "to receive first: a long or synchronous send");
  }

  @Test
  void confinedLongMessagesReachSlowReceiver() {
    stalls.assertSilent(
        2,
        world -> {
          try (var arena = Arena.ofConfined()) {
            dawdle(world, 0);
            world.sendReceive(
                arena.allocate(1 << 22), other(world), 0, arena.allocate(1 << 22), other(world), 0);
          }
        });
  }

  @Test
  void nearMissesAreNamed() {
    String report =
        failureOf(
            4,
            world -> {
              var copy = world.duplicate();
              copy.setName("halo");
              if (world.rank() == 0) {
                world.send(new int[1], 1, 8);
                copy.send(new int[1], 2, 7);
                world.send(new int[1], 3, 7);
              } else {
                world.receive(new int[1], world.rank() == 3 ? 2 : 0, 7);
              }
            });
    assertThat(report)
        .contains(
            "  rank 0 has finalized\n",
            "  ranks 1, 2 wait in receive(from 0, tag 7)",
            "Near miss: rank 1 has a message from 0 with tag 8, but asks for tag 7.",
            "rank 2 has a message from 0 with tag 7 on halo, but asks on MPI_COMM_WORLD.",
            "rank 3 has a message from 0 with tag 7, but asks for one from 2.");
  }

  @Test
  void senderHasFinalized() {
    assertThat(
            failureOf(
                2,
                world -> {
                  if (world.rank() == 1) {
                    Requests.awaitAny(
                        world.nonblocking().receive(new int[1], 0, 1),
                        world.nonblocking().receiveObject(String.class, 0, 2));
                  }
                }))
        .contains(
            "rank 1 waits in awaitAny(receive from 0, tag 1; receive from 0, tag 2) at",
            "Rank 1 waits for rank 0, which went on to finalize without sending that message.");
  }

  @Test
  void oneRankSkipsCollectiveByMessagesOrOnBoards() {
    for (int earlier : new int[] {0, 20}) {
      String report =
          failureOf(
              3,
              world -> {
                for (int i = 0; i < earlier; i++) {
                  world.barrier();
                }
                if (world.rank() == 2) {
                  world.receive(new int[1], 0, 0);
                }
                world.allreduce(1.0, Op.SUM);
              });
      assertThat(report)
          .contains(
              "ranks 0, 1 wait in allreduce(SUM) at",
              "for rank 2, which has not reached that call");
    }
  }

  @Test
  void slowRankAndSlowOperationInCollectivesAreNoDeadlock() {
    Op slow =
        Op.ofInts(
            (a, b) -> {
              LockSupport.parkNanos(SLOW.toNanos());
              return a + b;
            },
            true);
    stalls.assertSilent(
        2,
        world -> {
          for (int i = 0; i < 20; i++) {
            world.barrier();
          }
          dawdle(world, 1);
          world.barrier();
          dawdle(world, 0);
          world.nonblocking().allreduce(new int[1], new int[1], slow).await();
        });
  }

  @Test
  void ranksNameDifferentRoots() {
    assertThat(failureOf(2, world -> world.broadcast(new int[1], other(world))))
        .contains(
            "rank 0 waits in broadcast(root 1)",
            "Rank 0 called broadcast with root 1, but rank 1 called broadcast with root 0.");
  }

  @Test
  void collectivesOnTwoCommunicatorsInOppositeOrders() {
    assertThat(failureOf(2, world -> List.of(world, world.duplicate()).get(world.rank()).barrier()))
        .contains(
            "rank 1 waits in barrier() on a communicator of size 2 at", "on another communicator");
  }

  @Test
  void tableOfManyRanksIsShort() {
    String report = failureOf(64, world -> world.receive(new int[1], (world.rank() + 1) % 64, 0));
    assertThat(report.lines()).hasSize(5);
    assertThat(report).contains("likewise at that line: ranks 2-63", "In a circle of 64 ranks");
  }

  @Test
  void exceptionThatUnwindsIntoWaitingCloseLeads() {
    assertThatThrownBy(
            () ->
                Job.THREADS.run(
                    3,
                    world -> {
                      try (var pending = world.requests()) {
                        pending.receive(new int[1], (world.rank() + 1) % 3, 0);
                        if (world.rank() == 2) {
                          throw new IllegalStateException("out of tune");
                        }
                      }
                    }))
        .hasMessageEndingWith("rank 2 threw java.lang.IllegalStateException: out of tune")
        .cause()
        .satisfies(
            first ->
                assertThat(first.getSuppressed()[0])
                    .hasMessageContaining("close(receive from 0, tag 0)"));
  }

  @Test
  void windowLocksTakenInOppositeOrders() {
    String report =
        failureOf(
            2,
            world -> {
              var window = Window.over(world, new int[1]);
              var _ = window.lock(LockType.EXCLUSIVE, world.rank());
              world.barrier();
              var _ = window.lock(LockType.EXCLUSIVE, other(world));
              window.flush(other(world));
            });
    assertThat(report).contains("ranks 0, 1 wait in ", "take locks in one order");
  }

  @Test
  void threadThatOnlyJoinsHidesNoDeadlock() {
    Job.THREADS.run(
        1,
        world -> {
          var report = new CompletableFuture<Throwable>();
          Thread.ofPlatform()
              .uncaughtExceptionHandler((_, e) -> report.complete(e))
              .start(() -> world.receive(new int[1], 0, 0))
              .join();
          assertThat(report.get()).hasMessageContaining("Rank 0 waits for itself to send first");
        });
  }

  @Test
  void otherThreadsThatWillSendAreNoDeadlock() {
    try (ExecutorService callers = Executors.newSingleThreadExecutor()) {
      callers.execute(() -> {});
      LockSupport.parkNanos(SLOW.toNanos() / 10);
      List<Executor> executors =
          List.of(
              task -> new Thread(task).start(),
              Thread::startVirtualThread,
              ForkJoinPool.commonPool(),
              callers);
      for (Executor executor : executors) {
        Job.THREADS.run(
            1,
            world -> {
              executor.execute(
                  () -> {
                    LockSupport.parkNanos(SLOW.toNanos());
                    world.send(new int[1], 0, 0);
                  });
              assertThat(world.receive(new int[1], 0, 0).count()).isOne();
            });
      }
    }
  }

  @Test
  void idlePoolGetsOneWarningAndTheJobGoesOn() {
    Job.THREADS.run(
        1,
        world -> {
          try (var pool = Executors.newSingleThreadScheduledExecutor()) {
            var _ = pool.schedule(() -> world.send(new int[1], 0, 3), 2, TimeUnit.SECONDS);
            world.receive(new int[1], 0, 3);
          }
        });
    assertThat(stalls.printed())
        .containsOnlyOnce("this may be a deadlock")
        .contains("rank 0 has an idle pool (\"pool-", "rank 0 waits in receive(from 0, tag 3)");
  }

  @Test
  void ranksThatWaitWithSendsToEachOtherLeaveTheirCoresIdle() {
    System.clearProperty(Setting.STALL_SECONDS.property());
    stalls.assertSilent(
        3,
        world -> {
          if (world.rank() == 0) {
            Thread.sleep(1200);
            long before = processorNanosOfRanks();
            Thread.sleep(1000);
            // Two ranks that polled would take two seconds.
            assertThat(processorNanosOfRanks() - before).isLessThan(400_000_000L);
            world.barrier();
          } else {
            var send = world.nonblocking().send(new byte[1 << 20], 3 - world.rank(), 0);
            world.barrier();
            world.receive(new byte[1 << 20], 3 - world.rank(), 0);
            send.await();
          }
        });
  }

  private static long processorNanosOfRanks() {
    return OtherThreads.all().stream()
        .filter(thread -> thread.getName().matches("rank-[12]|gamelan-helper"))
        .mapToLong(
            thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()))
        .sum();
  }

  @Test
  void checksOffLeaveTheRanksWaiting() {
    System.setProperty(Setting.CHECKS.property(), "off");
    var waiter = new CompletableFuture<Thread>();
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              LockSupport.parkNanos(SLOW.toNanos());
              waiter.join().interrupt();
            });
    String report =
        failureOf(
            1,
            world -> {
              waiter.complete(Thread.currentThread());
              world.receive(new int[1], 0, 0);
            });
    assertThat(report).contains("interrupted");
  }
}
