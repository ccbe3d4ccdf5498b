package org.gamelan.window;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.gamelan.Mpi;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.info.Info;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest {
  private static final int LONGS = 40_000;
  private static final int[] LENGTHS = {0, 1, 2, 7, 100, 1020, 1021, 1024, 1025, 3000, 19_000};

  /** Some longs of a window, and a datatype that names them. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Selection(int start, int[] indices, int count, Datatype type) {
    static Selection random(Random random, int room) {
      int length = LENGTHS[random.nextInt(LENGTHS.length)];
      int block = length % 2 == 0 ? 2 : 1;
      int stride = block + random.nextInt(2);
      int shift = random.nextInt(3);
      int start = random.nextInt(room - length / block * stride - shift);
      int[] indices =
          IntStream.range(0, length)
              .map(i -> start + shift + i / block * stride + i % block)
              .toArray();
      long[] places =
          IntStream.range(0, length / block).mapToLong(i -> shift + (long) i * stride).toArray();
      return switch (random.nextInt(3)) {
        case 0 ->
            new Selection(start, indices, 1, Datatype.LONG.indexedBlock(block, places).commit());
        case 1 ->
            new Selection(
                start + shift,
                indices,
                1,
                Datatype.LONG.vector(length / block, block, stride).commit());
        default ->
            new Selection(
                start + shift,
                indices,
                length / block,
                Datatype.LONG.contiguous(block).resized(0, 8L * stride).commit());
      };
    }
  }

  /**
   * Each rank works on its right neighbour, and keeps a model of that one and of its own window.
   */
  @ParameterizedTest
  @EnumSource(Kind.class)
  void randomAccessesMatchASerialModel(Kind kind) {
    BiConsumer<Integer, Mpi.Program> run = kind == Kind.SHARED ? Job::runOnOneHost : Job::runOnAll;
    run.accept(
        3,
        world -> {
          int target = (world.rank() + 1) % world.size();
          var model = new long[LONGS];
          var random = new Random(world.rank());
          try (var longs = kind.open(world, LONGS)) {
            try (var _ = longs.window().lock(LockType.EXCLUSIVE, target)) {
              for (int i = 0; i < 60; i++) {
                accessOnce(longs, target, model, random);
              }
            }
            var expected = new long[LONGS];
            Request sent = world.nonblocking().send(model, target, 0);
            world.receive(expected, Mpi.ANY_SOURCE, 0);
            sent.await();
            assertThat(Arrays.mismatch(longs.contents(), expected)).isEqualTo(-1);
          }
        });
  }

  private static void accessOnce(Kind.Longs longs, int target, long[] model, Random random) {
    var at = Selection.random(random, LONGS);
    int length = at.indices().length;
    long displacement = (long) at.start() * longs.step();
    long[] values = random.longs(length).toArray();
    Object origin = random.nextBoolean() ? values : everyOther(values);
    long[] before = Arrays.stream(at.indices()).mapToLong(i -> model[i]).toArray();
    var fetched = new long[length];
    Op op = List.of(Op.SUM, Op.MAX, Op.BXOR, Op.REPLACE).get(random.nextInt(4));
    AccessCalls<?> calls = random.nextBoolean() ? longs.window() : longs.window().nonblocking();
    int action = random.nextInt(4);
    Object request =
        switch (action) {
          case 0 -> calls.put(origin, target, displacement, at.count(), at.type());
          case 1 -> calls.accumulate(origin, target, displacement, at.count(), at.type(), op);
          case 2 ->
              calls.getAccumulate(origin, fetched, target, displacement, at.count(), at.type(), op);
          default -> calls.get(fetched, target, displacement, at.count(), at.type());
        };
    if (request instanceof Request started) {
      started.await();
    } else {
      longs.window().flushLocal(target);
    }
    if (action >= 2) {
      assertThat(Arrays.mismatch(fetched, before)).isEqualTo(-1);
    }
    longs.window().flush(target);
    for (int i = 0; action < 3 && i < length; i++) {
      model[at.indices()[i]] =
          action == 0 || op == Op.REPLACE
              ? values[i]
              : op == Op.SUM
                  ? before[i] + values[i]
                  : op == Op.MAX ? Math.max(before[i], values[i]) : before[i] ^ values[i];
    }
  }

  private static Data everyOther(long[] values) {
    var spread = new long[2 * values.length];
    Arrays.setAll(spread, i -> i % 2 == 0 ? values[i / 2] : -1);
    return Data.of(spread, values.length, Datatype.LONG.resized(0, 16).commit());
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ALLOCATED", "DISTANT_ARRAY"})
  void accumulatesFromOneOriginKeepTheirOrderWithoutFlushes(Kind kind) {
    Job.runOnAll(
        2,
        world -> {
          var seen = new long[3000][1];
          try (var longs = kind.open(world, 4);
              var _ = longs.window().lockAll()) {
            for (int i = 0; i < seen.length; i++) {
              longs.window().accumulate(2L * i, 1 - world.rank(), 0, Op.REPLACE);
              longs.window().getAccumulate(1L, seen[i], 1 - world.rank(), 0, Op.SUM);
            }
          }
          assertThat(IntStream.range(0, seen.length).filter(i -> seen[i][0] != 2L * i)).isEmpty();
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ALLOCATED"})
  void aShortOriginLeavesTheRestAndStillFetchesIt(Kind kind) {
    Job.THREADS.run(
        2,
        world -> {
          int other = 1 - world.rank();
          try (var longs = kind.open(world, 4);
              var _ = longs.window().lockAll()) {
            Window window = longs.window();
            var old = new long[4];
            window.put(new long[] {1, 2, 3}, other, 0, 4, Datatype.LONG);
            window.flush(other);
            window.getAccumulate(new long[] {10}, old, other, 0, 4, Datatype.LONG, Op.SUM);
            window.flush(other);
            assertThat(old).containsExactly(1, 2, 3, 0);
            window.getAccumulate("ignored", old, other, 0, Op.NO_OP);
            window.flush(other);
            assertThat(old).containsExactly(11, 2, 3, 0);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"ROWS", "ALLOCATED"})
  void accumulateHonoursTheStartOfASubarray(Kind kind) {
    Job.THREADS.run(
        2,
        world -> {
          int other = 1 - world.rank();
          Datatype box =
              Datatype.LONG
                  .subarray(new long[] {4, 3}, new long[] {2, 2}, new long[] {2, 1})
                  .commit();
          try (var longs = kind.open(world, 12)) {
            try (var _ = longs.window().fenced()) {
              longs.window().accumulate(new long[][] {{1, 2}, {3, 4}}, other, 0, 1, box, Op.SUM);
            }
            assertThat(longs.contents()).containsExactly(0, 0, 0, 0, 0, 0, 0, 1, 2, 0, 3, 4);
          }
        });
  }

  @Test
  void displacementsScaleByTheTargetsUnit() {
    Job.runOnAll(
        3,
        world -> {
          var cells = new int[8];
          try (var window = Window.over(world, cells, 32, 4L * (world.rank() + 1), Info.NONE);
              var _ = window.fenced()) {
            window.put(7, (world.rank() + 1) % 3, 2);
          }
          var expected = new int[8];
          expected[2 * (world.rank() + 1)] = 7;
          assertThat(cells).isEqualTo(expected);
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void plainBytesAreSummedAsTheTargetsTypeAndMayBeConfined(boolean direct) {
    Job.runOnAll(
        3,
        world -> {
          try (var window =
                  direct
                      ? Window.allocate(world, 2, Datatype.DOUBLE)
                      : Window.over(world, new double[2]);
              var arena = Arena.ofConfined()) {
            MemorySegment sums = arena.allocate(JAVA_DOUBLE, 2);
            window.fence();
            window.accumulate(
                ByteBuffer.allocate(16).putDouble(0, 0.5).putDouble(8, 2), 0, 0, Op.SUM);
            window.fence();
            window.get(sums, 0, 0);
            window.fence();
            assertThat(sums.toArray(JAVA_DOUBLE)).containsExactly(1.5, 6);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {2000, 40_000})
  void longPlainBytesInTheOtherByteOrderAreSummedAsTheTargetsType(int length) {
    Job.runOnAll(
        3,
        world -> {
          var sums = new double[length];
          ByteBuffer terms = ByteBuffer.allocate(8 * length);
          IntStream.range(0, length).forEach(i -> terms.putDouble(8 * i, i));
          try (var window = Window.over(world, sums);
              var _ = window.fenced()) {
            window.accumulate(terms, 0, 0, Op.SUM);
          }
          assertThat(
                  IntStream.range(0, length)
                      .filter(i -> sums[i] != (world.rank() == 0 ? 3 * i : 0)))
              .isEmpty();
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void singleValuesFollowTheWindowsType(boolean direct) {
    Job.THREADS.run(
        2,
        world -> {
          int other = 1 - world.rank();
          try (var ints =
                  direct
                      ? Window.allocate(world, 2, Datatype.INT)
                      : Window.over(world, new int[2]);
              var doubles =
                  direct
                      ? Window.allocate(world, 1, Datatype.DOUBLE)
                      : Window.over(world, new double[1]);
              var _ = ints.lockAll();
              var _ = doubles.lockAll()) {
            assertThat(ints.fetchAndAdd(-5, other, 1)).isZero();
            assertThat(ints.compareAndSwap(4, 9, other, 1)).isEqualTo(-5);
            assertThat(ints.compareAndSwap(-5, 9, other, 1)).isEqualTo(-5);
            assertThat(ints.fetchAndOp(0, other, 1, Op.NO_OP)).isEqualTo(9);
            assertThat(ints.fetchAndOp(0, other, 0, Op.NO_OP)).isZero();
            assertThat(doubles.fetchAndOp(2.5, other, 0, Op.MAX)).isZero();
            assertThat(doubles.fetchAndOp(1.0, other, 0, Op.SUM)).isEqualTo(2.5);
          }
        });
  }

  /** A pair that was torn would have a value and an index from different ranks or rounds. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void pairsAreAtomicWhenDirectAndDistantOriginsMix(boolean greatest) {
    int pairs = 900;
    Job.SHARED_MEMORY.run(
        3,
        world -> {
          Info hints = Info.of("gamelan_shared_memory", String.valueOf(world.rank() != 1));
          MemorySegment mine = Arena.ofAuto().allocate(16L * pairs);
          MemorySegment seen = Arena.ofAuto().allocate(16L * pairs);
          try (var window = Window.allocate(world, pairs, Datatype.DOUBLE_INT, hints);
              var _ = window.lockAll()) {
            for (int round = 0; round < 100; round++) {
              for (long i = 0; i < pairs; i++) {
                mine.set(JAVA_DOUBLE, 16 * i, round * 3 + world.rank());
                mine.set(JAVA_INT, 16 * i + 8, round * 3 + world.rank());
              }
              window.getAccumulate(
                  mine, seen, 0, 0, pairs, Datatype.DOUBLE_INT, greatest ? Op.MAXLOC : Op.REPLACE);
              window.flush(0);
              assertThat(
                      LongStream.range(0, pairs)
                          .filter(
                              i -> seen.get(JAVA_DOUBLE, 16 * i) != seen.get(JAVA_INT, 16 * i + 8)))
                  .isEmpty();
            }
            window.getAccumulate(null, seen, 0, 0, pairs, Datatype.DOUBLE_INT, Op.NO_OP);
            window.flush(0);
            assertThat(seen.get(JAVA_INT, 8)).isGreaterThanOrEqualTo(greatest ? 297 : 0);
          }
        });
  }

  @Test
  void procNullDoesNothing() {
    Job.THREADS.run(
        1,
        world -> {
          var cells = new long[] {4};
          try (var window = Window.over(world, new long[1]);
              var _ = window.lock(LockType.SHARED, Mpi.PROC_NULL)) {
            window.put(cells, Mpi.PROC_NULL, 99);
            window.nonblocking().get(cells, Mpi.PROC_NULL, 99).await();
            window.flush(Mpi.PROC_NULL);
          }
          assertThat(cells).containsExactly(4);
        });
  }

  @Test
  void sharedMemoryIsContiguousAndTheNullRankFindsTheFirstPart() {
    Job.runOnOneHost(
        3,
        world -> {
          try (var window = Window.allocateShared(world, world.rank(), Datatype.LONG)) {
            window.memory().fill((byte) world.rank());
            window.fence();
            assertThat(window.memory(Mpi.PROC_NULL).address())
                .isEqualTo(window.memory(1).address());
            assertThat(window.memory(2).address()).isEqualTo(window.memory(1).address() + 8);
            assertThat(window.sharedMemory().toArray(JAVA_LONG))
                .containsExactly(0x0101010101010101L, 0x0202020202020202L, 0x0202020202020202L);
          }
        });
  }

  @Test
  void aStridedPutToAnArrayIsOneMessage() {
    Job.assumeSharedMemory(true); // for the lock
    Job.SHARED_MEMORY.run(
        2,
        world -> {
          try (var window = Window.over(world, new double[500][20])) {
            Section column = window.matrix().column(1, 3);
            for (int round = 0; world.rank() == 0 && round < 2; round++) {
              long before = world.endpoint().engine().messagesSent();
              try (var _ = window.lock(LockType.SHARED, 1)) {
                column.put(new double[500]);
              }
              // The first round also sends the datatype.
              assertThat(world.endpoint().engine().messagesSent() - before)
                  .isEqualTo(round == 0 ? 3 : 1);
            }
          }
        });
  }
}
