package org.gamelan.window;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The short forms, on every kind of buffer: each way to a target has its own sizes and kinds. */
class BuffersTest {
  private static final int LONGS = 5000;
  private static final int[] LENGTHS = {0, 1, 2, 8, 9, 256, 257, 1024, 2047, 2048, 4000};

  private static List<Object> buffers(int length) {
    return List.of(
        new long[length],
        Data.slice(new long[length + 3], 3, length),
        new long[1][length],
        Arena.ofAuto().allocate(JAVA_LONG, length),
        Data.of(Arena.ofAuto().allocate(JAVA_LONG, length + 1), 5, length, Datatype.LONG),
        ByteBuffer.allocateDirect(8 * length).asLongBuffer());
  }

  private static void copy(Object from, Object to) {
    var source = new Cursor();
    var target = new Cursor();
    source.open(from, false);
    target.open(to, true);
    Cursor.copy(source, target, source.size());
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "SEGMENT", "ALLOCATED"})
  void whatIsPutAndAddedComesBack(Kind kind) {
    Job.runOnAll(
        2,
        world -> {
          var random = new Random(world.rank());
          var model = new long[LONGS];
          int other = 1 - world.rank();
          try (var longs = kind.open(world, LONGS);
              var _ = longs.window().lockAll()) {
            Window window = longs.window();
            for (int length : LENGTHS) {
              for (Object buffer : buffers(length)) {
                int start = random.nextBoolean() ? LONGS - length : random.nextInt(LONGS - length);
                long[] values = random.longs(length).toArray();
                copy(values, buffer);
                window.put(buffer, other, start);
                window.flush(other);
                window.accumulate(buffer, other, start, Op.SUM);
                window.accumulate(buffer, other, start, Op.SUM);
                window.flush(other);
                IntStream.range(0, length).forEach(i -> model[start + i] = 3 * values[i]);
                int from = Math.max(0, start - 1);
                window.get(buffer, other, from);
                window.flush(other);
                copy(buffer, values);
                assertThat(Arrays.mismatch(values, Arrays.copyOfRange(model, from, from + length)))
                    .isEqualTo(-1);
              }
            }
            var all = new long[LONGS];
            window.get(all, other, 0);
            window.flush(other);
            assertThat(Arrays.mismatch(all, model)).isEqualTo(-1);
          }
        });
  }

  /**
   * Long accesses go by message while the target waits, and through the kernel while it is away.
   */
  @Test
  void longAccessesAgreeAsTheTargetComesAndGoes() {
    Job.runOnOneHost(
        2,
        world -> {
          var random = new Random(1);
          MemorySegment buffer = Arena.ofAuto().allocate(JAVA_LONG, LONGS);
          try (var longs = Kind.SEGMENT.open(world, LONGS);
              var _ = longs.window().lockAll()) {
            for (int round = 0; round < 20; round++) {
              if (world.rank() == 1 && round % 2 == 0) {
                LockSupport.parkNanos(3_000_000);
              }
              for (int i = 0; world.rank() == 0 && i < 30; i++) {
                long[] values = random.longs(LONGS).toArray();
                copy(values, buffer);
                longs.window().put(buffer, 1, 0);
                longs.window().flush(1);
                longs.window().get(buffer.fill((byte) 0), 1, 0);
                longs.window().flush(1);
                assertThat(buffer.mismatch(MemorySegment.ofArray(values))).isEqualTo(-1);
              }
              world.barrier();
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "SEGMENT", "ALLOCATED"})
  void unusableBuffersAreRefusedAtEverySize(Kind kind) {
    Job.THREADS.run(
        2,
        world -> {
          int other = 1 - world.rank();
          try (var longs = kind.open(world, LONGS);
              var _ = longs.window().lockAll()) {
            Window window = longs.window();
            for (int length : new int[] {1, 100, 4000}) {
              MemorySegment live = Arena.ofAuto().allocate(JAVA_LONG, length);
              Data dead;
              try (var arena = Arena.ofConfined()) {
                dead = Data.of(arena.allocate(JAVA_LONG, length), Datatype.LONG);
                window.accumulate(dead, other, 0, Op.SUM);
              }
              assertFails(
                  ErrorClass.BUFFER, () -> window.accumulate(dead, other, 0, Op.SUM), "closed");
              assertFails(ErrorClass.BUFFER, () -> window.put(dead, other, 0), "closed");
              assertFails(ErrorClass.BUFFER, () -> window.get(dead, other, 0), "closed");
              assertFails(
                  ErrorClass.BUFFER, () -> window.get(live.asReadOnly(), other, 0), "read-only");
              assertFails(ErrorClass.RMA_RANGE, () -> window.put(live, other, LONGS - length + 1));
              assertFails(ErrorClass.RMA_RANGE, () -> window.put(live, other, -1));
              assertFails(ErrorClass.RMA_RANGE, () -> window.put(live, other, 1L << 61));
            }
            assertFails(ErrorClass.BUFFER, () -> window.get(Data.of(5L), other, 0), "single");
          }
        });
  }

  /** The target is in a call all the while, so its count covers the serving. */
  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ALLOCATED"})
  void warmAccessesAllocateNothingOnEitherSide(Kind kind) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Job.THREADS.run(
        2,
        world -> {
          var buffer = new long[16];
          try (var longs = kind.open(world, 16);
              var _ = longs.window().lockAll()) {
            Window window = longs.window();
            long most = 1;
            for (int batch = 0; batch < 1000 && most > 0; batch++) {
              long before = threads.getCurrentThreadAllocatedBytes();
              for (int i = 0; i < 300 && world.rank() == 0; i++) {
                window.put(buffer, 1, 0);
                window.flush(1);
                window.get(buffer, 1, 0);
                window.flush(1);
                window.fetchAndOp(1, 1, 0, i % 2 == 0 ? Op.SUM : Op.MAX);
              }
              world.barrier();
              most = world.allreduce(threads.getCurrentThreadAllocatedBytes() - before, Op.MAX);
            }
            assertThat(most).isZero();
          }
        });
  }
}
