package org.gamelan.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.diagnosis.Stalls.failureOf;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.reduction.Op;
import org.gamelan.settings.Setting;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What is found only later: unreceived messages, open requests, and calls in which nobody waits.
 */
class LeftoversTest {
  @RegisterExtension final Stalls stalls = new Stalls();

  private static void awaitFinalizing(Communicator world, int rank) {
    while (!world.endpoint().context().peer(rank).doorbell().isClosed()) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void unreceivedMessagesAreFoundWhicheverRankFinalizesFirst(int first) {
    Job.THREADS.run(
        2,
        world -> {
          if (world.rank() != first) {
            awaitFinalizing(world, first);
          }
          for (int i = 0; i < 2 && world.rank() == 0; i++) {
            world.send(new int[3], 1, 7);
          }
        });
    assertThat(stalls.printed().lines())
        .containsExactly(
            "Gamelan: warning: rank 1 never received 2 messages of 12 bytes from rank 0 with tag 7."
                + " Give every send a matching receive. GAMELAN_CALL_LINES=on shows the line.");
  }

  private static void forget(Communicator world) {
    world.nonblocking().barrier().await();
    var _ = world.nonblocking().receive(new int[1], Mpi.ANY_SOURCE, 1);
    var _ = world.nonblocking().send(new int[1], 0, 2);
    world.barrier();
  }

  @Test
  void openRequestsOfAllRanksTakeOneLine() {
    Job.THREADS.run(3, LeftoversTest::forget);
    assertThat(stalls.printed())
        .containsOnlyOnce("never completed")
        .contains(
            "ranks 0-2 never completed request number 2 (receive) and 1 more. Wait for or free");
  }

  @Test
  void settingRecordsTheLines() {
    System.setProperty(Setting.CALL_LINES.property(), "on");
    Job.THREADS.run(1, LeftoversTest::forget);
    assertThat(stalls.printed())
        .containsPattern("number 2 \\(receive at LeftoversTest.java:\\d+\\)")
        .containsPattern("with tag 2, sent at line \\d+\\.")
        .doesNotContain("CALL_LINES");
  }

  @Test
  void checksOffAreSilent() {
    System.setProperty(Setting.CHECKS.property(), "off");
    stalls.assertSilent(
        2,
        world -> {
          forget(world);
          world.broadcast(new int[1], world.rank());
          MemorySegment memory = Arena.ofAuto().allocate(8);
          var _ = world.nonblocking().receive(memory, 0, 5);
          var _ = world.nonblocking().receive(memory, 0, 5);
        });
  }

  @Test
  void everyLegalEndOfRequestIsSilent() {
    stalls.assertSilent(
        2,
        world -> {
          var calls = world.nonblocking();
          int other = 1 - world.rank();
          for (int i = 0; i < 2000; i++) {
            calls.send(new int[1], other, 0).free();
            calls.receive(new int[1], other, 0).await();
          }
          var unwanted = calls.receive(new int[1], other, 9);
          unwanted.cancel();
          unwanted.await();
          calls.duplicate().value().close();
          calls.sendObject("x", other, 1).toFuture().join();
          calls.receiveObject(String.class, other, 1).value();
          var _ = world.persistent().receive(new int[1], other, 2);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 20})
  void twoRootsAreFoundAtTheNextCollective(int earlier) {
    String report =
        failureOf(
            2,
            world -> {
              IntStream.range(0, earlier).forEach(_ -> world.barrier());
              world.broadcast(new int[1], world.rank());
              world.barrier();
              throw new AssertionError("went on");
            });
    assertThat(report)
        .containsPattern("(earlier|before this), rank (.) called broadcast with root \\2, but ");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 20})
  void twoRootsAreFoundAtFinalize(int earlier) {
    String report =
        failureOf(
            2,
            world -> {
              IntStream.range(0, earlier).forEach(_ -> world.barrier());
              if (world.rank() == 1) {
                awaitFinalizing(world, 0);
              }
              world.reduce(new int[1], new int[1], Op.MAX, 1 - world.rank());
            });
    assertThat(report).contains("called reduce with MAX and root 0, but rank 0 ", "the same root");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "messages"})
  void rootsThatRunAheadAndTakeTurnsAreSilent(String algorithms) {
    stalls.assertSilent(
        3,
        world -> {
          world.team().force(algorithms);
          var early = world.nonblocking().allreduce(new int[1], new int[1], Op.SUM);
          for (int i = 0; i < 100; i++) {
            world.broadcast(new int[1], i / 7 % 3);
            world.reduce(
                new int[1], new int[1], i % 2 == 0 ? Op.SUM : Op.ofInts(Math::max, true), i % 3);
          }
          early.await();
        });
  }
}
