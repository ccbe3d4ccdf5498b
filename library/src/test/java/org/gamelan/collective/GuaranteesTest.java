package org.gamelan.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.gamelan.collective.call.Kind;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the standard and working programs rely on, beyond each call's plain result. */
class GuaranteesTest {
  record Located(double value, int index) {}

  /** Runs the program with messages alone, and then with boards. */
  private static void bothWays(int ranks, Mpi.Program program) {
    Job.THREADS.run(
        ranks,
        world -> {
          for (String algorithms : List.of("messages", "board-barrier")) {
            world.team().force(algorithms);
            program.run(world);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 6, 7, 13})
  void allreduceGivesTheSameBitsAtEveryRankWhateverTheTableChooses(int ranks) {
    Job.THREADS.run(
        ranks,
        world -> {
          var random = new Random(world.rank());
          double[] own = random.doubles(999).map(x -> Math.pow(1e9, x) * (x - 0.5)).toArray();
          double[] first = null;
          for (String algorithm :
              List.of(
                  "doubling-allreduce", "rabenseifner-allreduce", "board-flat", "board-sliced")) {
            world.team().force(algorithm);
            var sum = new double[own.length];
            world.allreduce(own, sum, Op.SUM);
            if (first == null) {
              first = sum.clone();
              world.broadcast(first, 0);
            }
            assertThat(Arrays.mismatch(sum, first)).as(algorithm).isEqualTo(-1);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 6})
  void allreduceGivesTheSameBitsInTheSharedHeap(int ranks) {
    Job.runOnOneHost(
        ranks,
        world -> {
          double[] own =
              new Random(world.rank()).doubles(9999).map(x -> Math.pow(1e9, x)).toArray();
          var expected = new double[own.length];
          world.nonblocking().allreduce(own, expected, Op.SUM).await();
          world.team().force("board-shared-reduction");
          try (var arena = Arena.ofConfined()) {
            MemorySegment sum = world.endpoint().engine().heap().allocate(8L * own.length, arena);
            sum.copyFrom(MemorySegment.ofArray(own));
            world.allreduce(Mpi.IN_PLACE, Data.of(sum, Datatype.DOUBLE), Op.SUM);
            assertThat(sum.mismatch(MemorySegment.ofArray(expected))).isEqualTo(-1);
          }
        });
  }

  /** The giver copies all, then the first 4 MiB, then half. */
  @ParameterizedTest
  @ValueSource(ints = {40_001, 4 << 20, (4 << 20) + 1, 6_000_003, 9_000_001})
  void aPairLeavesNoGapBetweenItsShares(int bytes) {
    var expected = new byte[bytes];
    new Random(bytes).nextBytes(expected);
    MemorySegment model = MemorySegment.ofArray(expected);
    Job.runOnOneHost(
        2,
        world -> {
          world.team().force("board-shared-copy");
          try (var arena = Arena.ofConfined()) {
            MemorySegment all = world.endpoint().engine().heap().allocate(2L * bytes, arena);
            MemorySegment first = all.asSlice(0, bytes);
            MemorySegment second = all.asSlice(bytes);
            if (world.rank() == 0) {
              first.copyFrom(model);
            }
            world.broadcast(first, 0);
            if (world.rank() == 1) {
              world.send(first, 0, 0);
            } else {
              world.receive(second, 1, 0);
            }
            assertThat((world.rank() == 1 ? first : second).mismatch(model)).isEqualTo(-1);
          }
        });
  }

  @Test
  void aPersistentExchangeInPlaceSendsTheRowsOfEachStart() {
    Job.runOnAll(
        3,
        world -> {
          var cube = new double[3][2][4];
          var exchange =
              world.persistent().alltoallv(Mpi.IN_PLACE, Blocks.of(cube, new long[] {8, 8, 8}));
          for (int round = 1; round <= 3; round++) {
            for (double[][] plane : cube) {
              plane[1] = new double[] {round, world.rank(), 0, 0};
            }
            exchange.start().await();
            for (int rank = 0; rank < 3; rank++) {
              assertThat(cube[rank][1]).containsExactly(round, rank, 0, 0);
            }
          }
        });
  }

  @Test
  void callsThatDifferOnlyInTheirCountsDoNotShareASchedule() {
    Job.runOnAll(
        2,
        world -> {
          for (int first : new int[] {1, 2, 1, 0}) {
            int[] counts = {first, 3 - first};
            var own = new int[counts[world.rank()]];
            Arrays.fill(own, world.rank() + 1);
            var all = new int[3];
            world.nonblocking().allgatherv(own, Blocks.of(all, counts)).await();
            assertThat(all).containsExactly(first > 0 ? 1 : 2, first > 1 ? 1 : 2, 2);
          }
        });
  }

  @Test
  void aRequestThatIsCompletedLateKeepsItsOwnOutcome() {
    Job.runOnAll(
        2,
        world -> {
          Op dividing = Op.ofInts((a, b) -> a / b, false);
          Request failing = world.nonblocking().allreduce(new int[1], new int[1], dividing);
          for (int i = 0; i < 10; i++) {
            int[] sum = {i};
            world.nonblocking().allreduce(Mpi.IN_PLACE, sum, Op.SUM).await();
            assertThat(sum).containsExactly(2 * i);
          }
          assertThatThrownBy(failing::await).hasMessageContaining("allreduce");
        });
  }

  /** Frames that cross go by other lines than replies do, and must stay in order among them. */
  @Test
  void exchangesAndRepliesMayAlternate() {
    Job.runOnOneHost(
        2,
        world -> {
          var random = new Random(1);
          for (int i = 0; i < 5000; i++) {
            var data = new int[1 + random.nextInt(20)];
            data[data.length - 1] = i + world.rank();
            int root = random.nextInt(4);
            if (root < 2) {
              world.nonblocking().broadcast(data, root).await();
            } else {
              world.nonblocking().allreduce(Mpi.IN_PLACE, data, Op.MAX).await();
            }
            assertThat(data[data.length - 1]).isEqualTo(i + Math.min(root, 1));
          }
        });
  }

  @Test
  void locationsBreakTiesByTheLowerIndexInLongVectorsOfPairs() {
    bothWays(
        5,
        world -> {
          var pairs = new Located[20_001];
          Arrays.setAll(pairs, i -> new Located(world.rank() >= i % 5 ? i : -1, world.rank()));
          world.allreduce(Mpi.IN_PLACE, pairs, Op.MAXLOC);
          assertThat(IntStream.range(0, pairs.length))
              .allMatch(i -> pairs[i].equals(new Located(i, i % 5)));
        });
  }

  @Test
  void aGeneralOperationSeesTheWholeVector() {
    bothWays(
        3,
        world -> {
          for (int length : new int[] {24, 300_000}) {
            Op whole = Op.of((_, _, count, _) -> assertThat(count).isEqualTo(length), true);
            var data = new byte[length];
            world.allreduce(data, data, whole);
            world.reduce(data, data, whole, 2);
            world.scan(data, data, whole);
            world.reduceScatterBlock(data, new byte[length / 3], whole);
          }
        });
  }

  @Test
  void exclusiveScanLeavesTheFirstRanksBufferAlone() {
    bothWays(
        3,
        world -> {
          int[] below = {-1};
          world.exclusiveScan(new int[] {10}, below, Op.SUM);
          assertThat(below).containsExactly(world.rank() == 0 ? -1 : 10 * world.rank());
        });
  }

  @Test
  void oneArrayMayBeBothBuffers() {
    bothWays(
        3,
        world -> {
          int rank = world.rank();
          int[] data = {rank + 10, 0, 0};
          world.allgather(Data.slice(data, 0, 1), data);
          assertThat(data).containsExactly(10, 11, 12);
          world.scatter(data, Data.slice(data, 0, 1), 2);
          assertThat(data).containsExactly(10 + rank, 11, 12);

          int[] shifted = IntStream.range(0, 100_001).toArray();
          world.allreduce(Data.slice(shifted, 0, 100_000), Data.slice(shifted, 1, 100_000), Op.SUM);
          assertThat(IntStream.range(0, 100_000)).allMatch(i -> shifted[i + 1] == 3 * i);
        });
  }

  @Test
  void displacedBlocksLeaveTheirGapsAlone() {
    bothWays(
        3,
        world -> {
          var own = new int[world.rank()];
          Arrays.fill(own, world.rank());
          int[] all = {9, 9, 9, 9, 9, 9};
          world.allgatherv(own, Blocks.of(all, new int[] {0, 1, 2}, new int[] {-50, 4, 1}));
          assertThat(all).containsExactly(9, 2, 2, 9, 1, 9);
        });
  }

  @Test
  void blocksMayEachHaveATypeAndAZeroCountMatchesAnEmptyType() {
    bothWays(
        2,
        world -> {
          Data manyEmpty = Data.of(new int[0], 7, Datatype.INT.contiguous(0).commit());
          var got = new double[3];
          Data ends = Data.of(got, 1, Datatype.DOUBLE.vector(2, 1, 2).commit());
          Data given = Data.of(new double[] {1, 2 + world.rank()});
          boolean low = world.rank() == 0;
          world.alltoallv(
              low ? Blocks.of(manyEmpty, given) : Blocks.of(given, Data.EMPTY),
              low ? Blocks.of(Data.EMPTY, ends) : Blocks.of(ends, manyEmpty));
          assertThat(got).containsExactly(1, 0, 3 - world.rank());
        });
  }

  @Test
  void ranksMayCountTheSameDataInDifferentItems() {
    int[] expected = IntStream.range(0, 120_000).toArray();
    bothWays(
        10,
        world -> {
          int item = world.rank() % 3 == 0 ? expected.length : world.rank() % 3;
          int[] data = world.rank() == 4 ? expected : new int[expected.length];
          world.broadcast(Data.of(data, Datatype.INT.contiguous(item).commit()), 4);
          assertThat(Arrays.mismatch(data, expected)).isEqualTo(-1);
        });
  }

  @Test
  void rowsAndMixedRecordsAreBuffers() {
    bothWays(
        3,
        world -> {
          var row = new double[2];
          world.scatter(new double[][] {{0, 1}, {2, 3}, {4, 5}}, row, 1);
          var all = new Located[3];
          world.allgather(new Located[] {new Located(row[1], world.rank())}, all);
          assertThat(all).containsExactly(new Located(1, 0), new Located(3, 1), new Located(5, 2));
        });
  }

  @Test
  void persistentCollectivesStartInAnyOrder() {
    Job.runOnAll(
        3,
        world -> {
          int[] sum = {1};
          int[] largest = {world.rank()};
          var requests =
              List.of(
                  world.persistent().allreduce(Mpi.IN_PLACE, sum, Op.SUM),
                  world.persistent().allreduce(Mpi.IN_PLACE, largest, Op.MAX));
          for (int round = 0; round < 3; round++) {
            (world.rank() == round ? requests.reversed() : requests).forEach(r -> r.start());
            world.barrier();
            requests.forEach(r -> r.await());
          }
          assertThat(new int[] {sum[0], largest[0]}).containsExactly(27, 2);
        });
  }

  @Test
  void testingAloneCompletesACollective() {
    Job.runOnAll(
        5,
        world -> {
          int[] sum = {1};
          Request request = world.nonblocking().allreduce(Mpi.IN_PLACE, sum, Op.SUM);
          while (request.test().isEmpty()) {
            Thread.onSpinWait();
          }
          assertThat(sum).containsExactly(5);
        });
  }

  @Test
  void messagesMoveWhileARankWaitsInACollective() {
    bothWays(
        2,
        world -> {
          var data = new byte[1 << 22];
          try (var pending = world.requests()) {
            if (world.rank() == 0) {
              pending.receive(data, 1, 0);
            } else {
              Arrays.fill(data, (byte) 1);
              world.send(data, 0, 0, SendMode.SYNCHRONOUS);
            }
            world.barrier();
          }
          assertThat(data[data.length - 1]).isEqualTo((byte) 1);
        });
  }

  @Test
  void noRankLeavesABarrierBeforeTheLastEnters() {
    var entered = new AtomicIntegerArray(2);
    var way = new int[5];
    bothWays(
        5,
        world -> {
          int turn = way[world.rank()]++;
          if (world.rank() == 3) {
            // Long enough for the others to park.
            Thread.sleep(100);
          }
          entered.incrementAndGet(turn);
          world.barrier();
          assertThat(entered.get(turn)).isEqualTo(5);
        });
  }

  @Test
  void aRootMayRunFarAheadAndFinalizeBeforeTheOthersRead() {
    Job.runOnAll(
        3,
        world -> {
          for (int i = 0; i < 500; i++) {
            var data = new int[1 + i % 7 * 400];
            if (world.rank() == 0) {
              Arrays.fill(data, i);
            } else if (i % 250 == 240) {
              Thread.sleep(20);
            }
            world.broadcast(data, 0);
            assertThat(new int[] {data[0], data[data.length - 1]}).containsOnly(i);
          }
        });
  }

  @Test
  void boardsTakeBoundedMemoryHoweverManyCommunicatorsThereAre() {
    Job.runOnOneHost(
        3,
        world -> {
          var used = new long[3];
          for (int wave = 0; wave < used.length; wave++) {
            var teams = new ArrayList<Team>();
            for (int i = 0; i < 20 + 10 * wave; i++) {
              Context context = world.endpoint().context().derive(100L * wave + i);
              var team = new Team(world.endpoint(), context, null);
              team.force("board-flat");
              int[] sum = {i};
              team.blocking().perform(Kind.ALLREDUCE, sum, sum, null, Op.SUM, 0);
              assertThat(sum).containsExactly(3 * i);
              teams.add(team);
            }
            teams.forEach(Team::close);
            world.nonblocking().barrier().await();
            used[wave] = world.endpoint().engine().heap().used();
          }
          assertThat(used[0]).isPositive();
          assertThat(used).containsOnly(used[0]);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 1024})
  void messagesPerRankGrowWithTheLogarithmOfTheRanks(int ranks) {
    Job.assumeSharedMemory(ranks > 100); // for the time limit
    int log = Integer.numberOfTrailingZeros(ranks);
    Job.THREADS.run(
        ranks,
        world -> {
          int[] value = {1};
          assertThat(messages(world, world::barrier)).isEqualTo(log);
          assertThat(messages(world, () -> world.broadcast(value, 7))).isLessThanOrEqualTo(log);
          assertThat(messages(world, () -> world.allreduce(value, value, Op.SUM))).isEqualTo(log);
          assertThat(value).containsExactly(ranks);
        });
  }

  private static long messages(Communicator world, Runnable call) {
    Engine engine = world.endpoint().engine();
    long before = engine.messagesSent();
    call.run();
    return engine.messagesSent() - before;
  }
}
