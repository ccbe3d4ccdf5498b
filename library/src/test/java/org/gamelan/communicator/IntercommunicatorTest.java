package org.gamelan.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.communicator.CreationTest.worldRanks;
import static org.gamelan.testing.Failures.assertFails;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.gamelan.Mpi;
import org.gamelan.error.ErrorClass;
import org.gamelan.group.Group;
import org.gamelan.group.Similarity;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

/** World ranks 0 and 1 face 2, 3 and 4, with ranks 1 and 3 as the leaders. */
class IntercommunicatorTest {
  private static void run(BiConsumer<Intercommunicator, Integer> body) {
    Job.runOnAll(
        5,
        world -> {
          int me = world.rank();
          Communicator own = world.split(me < 2 ? 0 : 1);
          boolean leads = own.rank() == 1;
          body.accept(
              Intercommunicator.create(
                  own, 1, leads ? world : null, leads ? 4 - me : -7, leads ? 9 : -1),
              me);
        });
  }

  private static int[] others(int me) {
    return me < 2 ? new int[] {2, 3, 4} : new int[] {0, 1};
  }

  @Test
  void ranksAddressTheRemoteGroup() {
    run(
        (both, me) -> {
          assertThat(both.size()).isEqualTo(me < 2 ? 2 : 3);
          assertThat(both.remoteGroup())
              .isEqualTo(Mpi.of(both).world().group().include(others(me)));
          for (int rank = 0; rank < both.remoteSize(); rank++) {
            both.sendObject("from " + me, rank, 0);
          }
          for (int rank = 0; rank < both.remoteSize(); rank++) {
            assertThat(both.receiveObject(String.class, rank, 0))
                .isEqualTo("from " + others(me)[rank]);
          }
          Intercommunicator copy = both.duplicate();
          assertThat(worldRanks(copy)).isEqualTo(others(me));
          assertThat(worldRanks(both.nonblocking().duplicate().value())).isEqualTo(others(me));
          assertThat(both.compare(copy)).isEqualTo(Similarity.CONGRUENT);
          assertThat(both.compare(both.split(0, me < 2 ? 0 : -me))).isEqualTo(Similarity.SIMILAR);
          assertThat(both.compare(Mpi.of(both).world().split(me < 2 ? 0 : 1)))
              .isEqualTo(Similarity.UNEQUAL);
        });
  }

  @Test
  void mergePutsTheHighGroupLastAndItsResultCanBeReordered() {
    run(
        (both, me) -> {
          assertThat(worldRanks(both.merge(true))).containsExactly(0, 1, 2, 3, 4);
          Communicator merged = both.merge(me < 2);
          assertThat(worldRanks(merged)).containsExactly(2, 3, 4, 0, 1);
          Communicator reordered =
              merged.create(merged.group().include(4, 0, 3, 2, 1)).orElseThrow();
          assertThat(worldRanks(reordered)).containsExactly(1, 2, 0, 4, 3);
          assertFails(ErrorClass.NOT_SAME, () -> both.merge(me == 3), "high");
        });
  }

  @Test
  void splitAndCreateNeedBothSides() {
    run(
        (both, me) -> {
          Optional<Communicator> part = both.splitIf(true, me == 3 ? 7 : me % 2, -me);
          int[][] expected = {{4, 2}, null, {0}, null, {0}};
          assertThat(part.map(CreationTest::worldRanks).orElse(null)).isEqualTo(expected[me]);

          Optional<Communicator> made =
              both.create(me < 2 ? both.group().include(1) : both.group().include(2, 0));
          expected = new int[][] {null, {4, 2}, {1}, null, {1}};
          assertThat(made.map(CreationTest::worldRanks).orElse(null)).isEqualTo(expected[me]);

          assertThat(both.create(me < 2 ? Group.EMPTY : both.group())).isEmpty();
          assertFails(ErrorClass.ARG, () -> both.split(me), "splitIf");
          assertFails(
              ErrorClass.COMM, () -> both.createGroup(both.group(), 0), "intercommunicator");
        });
  }

  @Test
  void shortFormsCrossBetweenTheGroups() {
    run(
        (both, me) -> {
          int root = me >= 2 ? 1 : me == 1 ? Mpi.ROOT : Mpi.PROC_NULL;
          String theirs = me < 2 ? "234" : "01";
          assertThat(both.allreduce((int) me, Op.SUM)).isEqualTo(me < 2 ? 9 : 1);
          assertThat(both.allreduceObjects("" + me, String.class, String::concat))
              .isEqualTo(theirs);
          assertThat(both.broadcast("" + me, String.class, root)).isEqualTo(me == 0 ? "0" : "1");
          assertThat(both.reduceObjects("" + me, String.class, String::concat, root).orElse(""))
              .isEqualTo(me == 1 ? theirs : "");
          assertThat(both.scatterObjects(List.of(2, 3, 4), Integer.class, root))
              .isEqualTo(me < 2 ? null : me);
          assertThat(both.gather(new long[me], root).map(all -> all.length).orElse(0))
              .isEqualTo(me == 1 ? 9 : 0);
        });
  }

  @Test
  void aLeadersMistakeReachesItsWholeGroup() {
    Job.runOnAll(
        3,
        world -> {
          assertFails(
              ErrorClass.RANK,
              () -> Intercommunicator.create(world, 0, world, 8, 0),
              "remote leader is 8");
          assertFails(
              ErrorClass.GROUP, () -> Intercommunicator.create(world, 0, world, 2, 0), "disjoint");
          assertFails(
              ErrorClass.RANK,
              () -> Intercommunicator.create(world, 3, world, 2, 0),
              "local leader is 3");
        });
  }

  @Test
  void reduceScatterWithCountsForTheWrongGroupIsExplained() {
    run(
        (both, me) -> {
          int[] counts = me < 2 ? new int[] {1, 2, 3} : new int[] {3, 3};
          assertFails(
              ErrorClass.ARG,
              () -> both.reduceScatter(new int[6], new int[3], counts, Op.SUM),
              "local group",
              "2",
              "3");
        });
  }

  @Test
  void reduceScatterWithUnequalSumsIsExplained() {
    BiConsumer<Intercommunicator, Integer> mistake =
        (both, me) -> {
          int[] counts = me < 2 ? new int[] {3, 3} : new int[] {1, 2, 4};
          both.reduceScatter(new int[me < 2 ? 6 : 7], new int[counts[both.rank()]], counts, Op.SUM);
        };
    assertFails(ErrorClass.NOT_SAME, () -> run(mistake), "6 INT", "7 INT", "equal sums");
  }
}
