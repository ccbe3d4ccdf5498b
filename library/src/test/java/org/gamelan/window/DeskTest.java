package org.gamelan.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.messaging.Engine;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An origin that keeps waiting for one target of its host comes to need no messages. */
class DeskTest {
  @BeforeEach
  void needsACoreForEachRank() {
    Job.assumeSharedMemory(true);
    assumeFalse(Runtime.getRuntime().availableProcessors() < 2);
  }

  /** Reads the first long until that takes no message. */
  private static void openDesk(Communicator world, Window window) {
    Engine engine = world.endpoint().engine();
    for (long sent = -1; sent != engine.messagesSent(); ) {
      sent = engine.messagesSent();
      window.get(new long[1], 1 - world.rank(), 0);
      window.flush(1 - world.rank());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ROWS", "DYNAMIC"})
  void batchesOfEveryLengthMatchAModelWhileBothRanksWait(Kind kind) {
    Job.runOnOneHost(
        2,
        world -> {
          int other = 1 - world.rank();
          var random = new Random(world.rank());
          var model = new long[600];
          try (var longs = kind.open(world, model.length);
              var _ = longs.window().lockAll()) {
            Window window = longs.window();
            for (int round = 0; round < 1500; round++) {
              int length = 1 + random.nextInt(random.nextBoolean() ? 8 : model.length);
              long[] values = random.longs(length).toArray();
              var before = new long[length];
              if (random.nextBoolean()) {
                window.accumulate(5L, other, 0, Op.SUM);
                model[0] += 5;
              }
              window.getAccumulate(values, before, other, 0, Op.BXOR);
              window.flush(other);
              assertThat(Arrays.mismatch(before, Arrays.copyOf(model, length))).isEqualTo(-1);
              IntStream.range(0, length).forEach(i -> model[i] ^= values[i]);
              assertThat(window.compareAndSwap(model[0], round, other, 0)).isEqualTo(model[0]);
              model[0] = round;
            }
          }
        });
  }

  @Test
  void aTargetThatHasLeftItsDeskIsRemindedAndAddsOnce() {
    var left = new Semaphore(0);
    var added = new Semaphore(0);
    Job.SHARED_MEMORY.run(
        2,
        world -> {
          var counter = new long[1];
          try (var window = Window.over(world, counter);
              var _ = window.lockAll()) {
            for (int round = 0; round < 20; round++) {
              if (world.rank() == 0) {
                openDesk(world, window);
                world.send(null, 1, 0);
                left.acquire();
                assertThat(window.fetchAndAdd(1, 1, 0)).isEqualTo(round);
                added.release();
              } else {
                world.receive(null, 0, 0);
                left.release();
                added.acquire();
                assertThat(counter).containsExactly(round + 1);
              }
            }
          }
        });
  }

  @Test
  void anErrorAtTheDeskReachesTheOriginOnce() {
    Job.SHARED_MEMORY.run(
        2,
        world -> {
          try (var longs = Kind.DYNAMIC.open(world, 4);
              var _ = longs.window().lockAll()) {
            Window window = longs.window();
            for (int round = 0; world.rank() == 0 && round < 20; round++) {
              openDesk(world, window);
              assertFails(ErrorClass.RMA_RANGE, () -> window.fetchAndAdd(1, 1, 800), "attached");
              assertThat(window.fetchAndAdd(1, 1, 8)).isEqualTo(round);
            }
          }
        });
  }
}
