package org.gamelan.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.gamelan.datatype.Data;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.ErrorSource;
import org.gamelan.info.Info;
import org.gamelan.memory.SharedHeap;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WindowTest {
  @Test
  void sizeAndUnitComeFromTheMemory() {
    Job.THREADS.run(
        3,
        world -> {
          Object memory =
              Arrays.asList(new short[3][5], null, Data.slice(new double[9], 2, 4))
                  .get(world.rank());
          try (var window = Window.over(world, memory)) {
            assertThat(IntStream.range(0, 3).mapToLong(window::bytes))
                .containsExactly(30L, 0L, 32L);
            assertThat(IntStream.range(0, 3).mapToLong(window::unit)).containsExactly(2L, 1L, 8L);
            assertThat(window.group()).isEqualTo(world.group());
            assertThat(window.flavor()).isEqualTo(Flavor.OVER);
            assertFails(ErrorClass.RMA_SHARED, () -> window.memory(0), "rank 0");
            try (var _ = window.fenced()) {
              window.accumulate(1.0, 2, 3, Op.SUM);
            }
          }
          if (memory instanceof Data slice) {
            assertThat((double[]) slice.memory()).containsExactly(0, 0, 0, 0, 0, 3, 0, 0, 0);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ALLOCATED", "SHARED", "MIXED"})
  void closingReturnsTheLibrarysMemory(Kind kind) {
    Job.assumeSharedMemory(kind == Kind.SHARED);
    Job.SHARED_MEMORY.run(
        3,
        world -> {
          SharedHeap heap = world.endpoint().engine().heap();
          for (int i = 0; i < 20; i++) {
            world.barrier(); // until the communicator has taken what it keeps
          }
          long before = heap.used();
          Kind.Longs longs = kind.open(world, 1 << 20);
          assertThat(heap.used()).isGreaterThan(before);
          longs.close();
          assertThat(heap.used()).isEqualTo(before);
          if (longs.memory() instanceof MemorySegment segment) {
            assertThatIllegalStateException().isThrownBy(() -> segment.fill((byte) 1));
          }
        });
  }

  @Test
  void attachedPiecesComeAndGo() {
    Job.runOnAll(
        2,
        world -> {
          var ints = new int[3];
          var doubles = new double[2][2];
          int other = 1 - world.rank();
          try (var window = Window.dynamic(world)) {
            long first = window.attach(ints);
            long second = window.attach(doubles);
            assertFails(ErrorClass.RMA_ATTACH, () -> window.attach(ints), "already");
            window.fence();
            window.put(5, other, first + 8);
            window.put(new double[] {1, 2}, other, second + 8);
            window.fence();
            assertThat(ints).containsExactly(0, 0, 5);
            assertThat(doubles).isDeepEqualTo(new double[][] {{0, 1}, {2, 0}});
            window.detach(ints);
            assertFails(ErrorClass.RMA_ATTACH, () -> window.detach(ints), "not attached");
            window.fence();
            window.put(6, other, first);
            assertFails(ErrorClass.RMA_RANGE, window::fence, "nothing attached");
            assertThat(ints).containsExactly(0, 0, 5);
          }
        });
  }

  @Test
  void aWindowHasItsOwnHandlerAndHints() {
    Job.THREADS.run(
        1,
        world -> {
          world.setErrorHandler(ErrorHandler.FATAL);
          try (var window = Window.over(world, null, Info.of("no_locks", "true", "unknown", "1"))) {
            assertThat(window.errorHandler()).isEqualTo(ErrorHandler.THROW);
            var seen = new ArrayList<ErrorSource>();
            window.setErrorHandler((source, _) -> seen.add(source));
            assertFails(ErrorClass.RMA_SYNC, window::lockAll, "no_locks");
            assertThat(seen).containsExactly(window);
            window.setHints(Info.of("accumulate_ordering", "none", "no_locks", "false"));
            assertThat(window.hints().toMap())
                .containsEntry("no_locks", "true")
                .containsEntry("accumulate_ordering", "none")
                .doesNotContainKey("unknown");
          }
        });
  }
}
