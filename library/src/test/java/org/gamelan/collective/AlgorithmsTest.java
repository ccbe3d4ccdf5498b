package org.gamelan.collective;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.gamelan.collective.call.Kind;
import org.gamelan.communicator.Communicator;
import org.gamelan.messaging.Context;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every algorithm against the serial model of {@link Trial}. */
class AlgorithmsTest {
  private static final Set<Kind> STANDARD = EnumSet.range(Kind.BARRIER, Kind.EXCLUSIVE_SCAN);
  private static final Trial.Form[] FORMS = Trial.Form.values();
  private static final Trial.Operator[] OPERATORS = Trial.Operator.values();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 16})
  void everyAlgorithmAgreesWithTheModel(int ranks) {
    int[] counts = {0, 1, 3, 37, 300};
    forEachAlgorithm(ranks, 12, i -> counts[i % counts.length]);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5})
  void dataOfManyChunksAgreesWithTheModel(int ranks) {
    forEachAlgorithm(ranks, 4, i -> i % 2 == 0 ? 40_001 : 16_385);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 5, 8, 13})
  void twoLevelsAgreeWithTheModel(int ranks) {
    int[] counts = {0, 1, 3, 37, 300, 2, ranks < 13 ? 40_001 : 5};
    var twoLevel = EnumSet.range(Algorithm.TWO_LEVEL_BARRIER, Algorithm.TWO_LEVEL_ALLREDUCE);
    check(Job.HOSTS, ranks, List.copyOf(twoLevel), 14, i -> counts[i % counts.length]);
  }

  /** Here the two ranks have a core each, and a block is long enough for them to lend it. */
  @Test
  void veryLongDataAgreesWithTheModelOnTwoRanks() {
    Job.THREADS.run(
        2,
        world -> {
          for (Kind kind : STANDARD) {
            for (int seed = 0; seed < 6; seed++) {
              new Trial(kind, Trial.Form.BLOCKING, 140_001, seed == 3, Trial.Operator.SUM, seed)
                  .check(Trial.Seat.in(world));
            }
          }
        });
  }

  /** A third of the seeds put every buffer in the shared heap, and the others some. */
  @ParameterizedTest
  @ValueSource(ints = {3, 4})
  void longDataThatRanksShareAgreesWithTheModel(int ranks) {
    var kinds = List.of(Kind.GATHER, Kind.GATHERV, Kind.REDUCE, Kind.SCAN, Kind.EXCLUSIVE_SCAN);
    Job.THREADS.run(
        ranks,
        world -> {
          for (Kind kind : kinds) {
            for (int seed = 0; seed < 13; seed++) {
              new Trial(kind, Trial.Form.BLOCKING, 17_001, seed % 2 == 1, Trial.Operator.SUM, seed)
                  .check(Trial.Seat.in(world));
            }
          }
        });
  }

  private static void forEachAlgorithm(int ranks, int trials, IntUnaryOperator counts) {
    Job[] transports = Job.values();
    check(
        transports[ranks % transports.length], ranks, List.of(Algorithm.values()), trials, counts);
  }

  private static void check(
      Job job, int ranks, List<Algorithm> algorithms, int trials, IntUnaryOperator counts) {
    job.run(
        ranks,
        world -> {
          var random = new Random(ranks);
          for (Algorithm algorithm : algorithms) {
            world.team().force(algorithm.label());
            for (Kind kind : algorithm.kinds()) {
              for (int i = 0; i < trials; i++) {
                Trial.Form form =
                    algorithm.usesBoard()
                        ? Trial.Form.BLOCKING
                        : FORMS[random.nextInt(FORMS.length)];
                // Some algorithms take only SUM.
                Trial.Operator operator = OPERATORS[Math.max(0, i / 2 % 4 - 1)];
                boolean inPlace = i % 4 == 1 || i % 4 == 2;
                new Trial(kind, form, counts.applyAsInt(i), inPlace, operator, random.nextInt(9999))
                    .check(Trial.Seat.in(world));
              }
            }
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 10})
  void theTablesChoicesAgreeWithTheModel(int ranks) {
    Job.runOnAll(ranks, world -> atRandom(Trial.Seat.in(world), STANDARD, 10, ranks > 3 ? 11 : 16));
  }

  @ParameterizedTest
  @ValueSource(ints = {11, 12, 23, 41, 35})
  void intercommunicatorsAgreeWithTheModel(int sizes) {
    var kinds = EnumSet.range(Kind.BARRIER, Kind.REDUCE_SCATTER);
    Job.runOnAll(
        sizes / 10 + sizes % 10, world -> atRandom(facing(world, sizes / 10), kinds, 8, 12));
  }

  private static void atRandom(Trial.Seat seat, Set<Kind> kinds, int rounds, int countBits) {
    var random = new Random(seat.world().size());
    for (int round = 0; round < rounds; round++) {
      for (Kind kind : kinds) {
        new Trial(
                kind,
                random.nextBoolean() ? Trial.Form.BLOCKING : FORMS[random.nextInt(FORMS.length)],
                random.nextInt(1 << random.nextInt(countBits + 1)),
                random.nextBoolean() && !seat.isBetweenGroups(),
                OPERATORS[random.nextInt(OPERATORS.length)],
                random.nextInt(9999))
            .check(seat);
      }
    }
  }

  /** A seat in an intercommunicator between the world's first ranks and the rest. */
  static Trial.Seat facing(Communicator world, int first) {
    boolean low = world.rank() < first;
    int base = low ? 0 : first;
    int size = low ? first : world.size() - first;
    int otherBase = low ? first : 0;
    int others = world.size() - size;
    int rank = world.rank() - base;
    var team =
        new Team(
            world.endpoint(),
            context(world, rank, base, size),
            context(world, rank, otherBase, others));
    return new Trial.Seat(world, team, rank, size, base, others, otherBase);
  }

  private static Context context(Communicator world, int rank, int from, int size) {
    Context all = world.endpoint().context();
    var processes = new long[size];
    Arrays.setAll(processes, i -> all.process(from + i));
    return new Context(all.engine(), Context.deriveId(all.id(), 12345), rank, processes);
  }
}
