package org.gamelan.window;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.gamelan.datatype.Datatype;
import org.gamelan.group.Group;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EpochTest {
  private static final int RANKS = 3;
  private static final int THREADS = 3;
  private static final int ROUNDS = 60;

  /** Three counters: one by fetch-and-add, one by compare-and-swap, one under a lock. */
  @ParameterizedTest
  @EnumSource(Kind.class)
  void countersLoseNothingAndLocksExcludeWhileTheCollectorRuns(Kind kind) {
    Job.assumeSharedMemory(kind == Kind.SHARED);
    Job.SHARED_MEMORY.run(
        RANKS,
        world -> {
          try (var longs = kind.open(world, 4)) {
            var tickets = ConcurrentHashMap.<Long>newKeySet();
            try (var threads = Executors.newFixedThreadPool(THREADS)) {
              Callable<Boolean> counting = () -> count(longs, tickets);
              List<Future<Boolean>> running =
                  Stream.generate(() -> threads.submit(counting)).limit(THREADS).toList();
              if (world.rank() == 0) {
                System.gc();
              }
              for (Future<Boolean> each : running) {
                assertThat(each.get()).as("readers saw no write under way").isTrue();
              }
            }
            world.barrier();
            long total = RANKS * THREADS * ROUNDS;
            assertThat(tickets).hasSize(THREADS * ROUNDS);
            assertThat(longs.contents())
                .isEqualTo(
                    world.rank() == 0 ? new long[] {4 * total, total, total, total} : new long[4]);
          }
        });
  }

  private static boolean count(Kind.Longs longs, Set<Long> tickets) {
    Window window = longs.window();
    var pair = new long[2];
    boolean consistent = true;
    for (int i = 0; i < ROUNDS; i++) {
      try (var _ = window.lockAll()) {
        tickets.add(window.fetchAndAdd(1, 0, 0));
        window.accumulate(3L, 0, 0, Op.SUM);
        long seen = 0;
        for (long guess = -1; guess != seen; ) {
          guess = seen;
          seen = window.compareAndSwap(guess, guess + 1, 0, longs.step());
        }
        window.get(pair, 0, 2L * longs.step());
      }
      consistent &= pair[0] == pair[1];
      try (var _ = window.lock(LockType.EXCLUSIVE, 0)) {
        window.get(pair, 0, 2L * longs.step());
        window.flush(0);
        window.put(pair[0] + 1, 0, 2L * longs.step());
        window.flush(0);
        Thread.yield();
        window.put(pair[1] + 1, 0, 3L * longs.step());
      }
    }
    return consistent;
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void aTargetThatMakesNoCallIsStillReached(Kind kind) {
    Job.assumeSharedMemory(kind == Kind.SHARED);
    int count = 40_000;
    var finished = new CountDownLatch(1);
    long[] values = new Random(1).longs(count).toArray();
    Job.SHARED_MEMORY.run(
        2,
        world -> {
          try (var longs = kind.open(world, count)) {
            if (world.rank() == 0) {
              finished.await();
              assertThat(Arrays.mismatch(longs.contents(), values)).isEqualTo(-1);
              return;
            }
            var back = new long[count];
            try (var _ = longs.window().lock(LockType.EXCLUSIVE, 0)) {
              longs.window().put(values, 0, 0);
              longs.window().flush(0);
              longs.window().nonblocking().get(back, 0, 0).toFuture().get();
            }
            finished.countDown();
            assertThat(Arrays.mismatch(back, values)).isEqualTo(-1);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ALLOCATED", "MIXED"})
  void oneFenceEndsAnEpochAndOpensTheNext(Kind kind) {
    Job.runOnAll(
        5,
        world -> {
          try (var longs = kind.open(world, 4)) {
            longs.window().fence();
            for (int round = 1; round <= 40; round++) {
              longs.window().put((long) round, (world.rank() + round) % 5, round % 2);
              longs.window().fence();
              assertThat(longs.contents()[round % 2]).isEqualTo(round);
            }
          }
        });
  }

  /** The reader is a third rank, and a long get from a segment needs nothing of its target. */
  @ParameterizedTest
  @CsvSource({"ARRAY,3", "SEGMENT,3", "SEGMENT,8", "SEGMENT,9", "ROWS,3"})
  void whatOneEpochPutsTheNextGetsAndTheThirdLeavesAlone(Kind kind, int ranks) {
    int count = 4000;
    Job.runOnAll(
        ranks,
        world -> {
          var random = new Random(world.rank());
          MemorySegment seen = Arena.ofAuto().allocate(JAVA_LONG, count);
          try (var longs = kind.open(world, count);
              var _ = longs.window().fenced()) {
            Window window = longs.window();
            for (long round = 1; round <= 30; round++) {
              int left = (world.rank() + ranks - 1) % ranks;
              for (int i = 0; i < 600; i++) {
                window.put(round, (world.rank() + 1) % ranks, i);
              }
              window.accumulate(1L, world.rank(), 600, Op.SUM);
              window.fence();
              window.get(seen.asSlice(0, 8L * (random.nextBoolean() ? count : 601)), left, 0);
              window.fence();
              assertThat(seen.asSlice(0, 8 * 601).toArray(JAVA_LONG)).containsOnly(round);
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ALLOCATED", "MIXED"})
  void neighboursPostStartCompleteAndWait(Kind kind) {
    Job.runOnAll(
        5,
        world -> {
          int left = (world.rank() + 4) % 5;
          int right = (world.rank() + 1) % 5;
          Group neighbours = world.group().include(left, right);
          try (var longs = kind.open(world, 4)) {
            Window window = longs.window();
            for (long round = 0; round < 20; round++) {
              Epoch exposure = window.post(neighbours);
              try (var _ = window.start(neighbours)) {
                window.put(round + world.rank(), left, 1);
                window.put(round + world.rank(), right, 0);
              }
              if (round % 2 == 0) {
                exposure.close();
              } else {
                while (!window.testOrigins()) {
                  Thread.yield();
                }
              }
              assertThat(longs.contents()).startsWith(round + left, round + right);
            }
          }
        });
  }

  /** The hold is long enough for the waiting rank to park. */
  @ParameterizedTest
  @EnumSource(names = {"ALLOCATED", "MIXED"})
  void lockingOneselfWaitsForTheHolder(Kind kind) {
    Job.SHARED_MEMORY.run(
        2,
        world -> {
          try (var longs = kind.open(world, 4)) {
            Window window = longs.window();
            if (world.rank() == 1) {
              try (var _ = window.lock(LockType.EXCLUSIVE, 0)) {
                world.barrier();
                Thread.sleep(120);
                window.put(8L, 0, 0);
              }
            } else {
              world.barrier();
              try (var _ = window.lock(LockType.SHARED, 0)) {
                assertThat(longs.contents()).startsWith(8);
              }
            }
          }
        });
  }

  @Test
  void aWaitingWriterDoesNotKeepReadersOutForEver() {
    Job.THREADS.run(
        3,
        world -> {
          try (var window = Window.allocate(world, 1, Datatype.LONG)) {
            Epoch first = world.rank() == 0 ? window.lock(LockType.SHARED, 0) : null;
            world.barrier();
            if (first != null) {
              world.receive(null, 2, 0);
              first.close();
            } else if (world.rank() == 1) {
              try (var _ = window.lock(LockType.EXCLUSIVE, 0)) {
                assertThat(window.fetchAndAdd(0, 0, 0)).isEqualTo(1);
              }
            } else {
              Thread.sleep(20);
              try (var _ = window.lock(LockType.SHARED, 0)) {
                window.fetchAndAdd(1, 0, 0);
              }
              world.send(null, 0, 0);
            }
          }
        });
  }

  @Test
  void aRankThatPollsItsOwnArraySeesAPut() {
    Job.runOnAll(
        2,
        world -> {
          var flag = new int[1];
          try (var window = Window.over(world, flag);
              var _ = window.lockAll()) {
            window.put(1, 1 - world.rank(), 0);
            window.flushAll();
            while (flag[0] == 0) {
              window.sync();
            }
          }
          assertThat(flag).containsExactly(1);
        });
  }
}
