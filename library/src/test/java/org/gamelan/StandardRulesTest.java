package org.gamelan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.group.Group;
import org.gamelan.info.Info;
import org.gamelan.reduction.Op;
import org.gamelan.request.SendMode;
import org.gamelan.request.Status;
import org.gamelan.testing.Job;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;
import org.gamelan.topology.Topology;
import org.gamelan.window.Window;
import org.junit.jupiter.api.Test;

/** Rules of the standard that are easy to get wrong, each with its answer written out. */
class StandardRulesTest {
  @Test
  void messagesOfEverySizeAndModeMatchInTheOrderSent() {
    Job.runOnAll(
        2,
        world -> {
          int[] sizes = {100_000, 1, 20_000, 0, 3, 50_000, 2, 9000};
          SendMode[] modes = {SendMode.STANDARD, SendMode.SYNCHRONOUS, SendMode.BUFFERED};
          try (var pending = world.requests()) {
            for (int i = 0; i < sizes.length; i++) {
              pending.send(new int[sizes[i]], 1 - world.rank(), 0, modes[i % 3]);
            }
            world.barrier();
            for (int i = 0; i < sizes.length; i++) {
              int source = i % 2 == 0 ? Mpi.ANY_SOURCE : 1 - world.rank();
              assertThat(world.receive(new int[100_000], source, 0).count()).isEqualTo(sizes[i]);
            }
          }
        });
  }

  @Test
  void onlyTheSequenceOfTypesMustMatchAndAShortMessageLeavesTheRest() {
    Job.runOnAll(
        1,
        world -> {
          world.send(
              Data.of(new int[] {1, 0, 2, 0, 3}, 1, Datatype.INT.vector(3, 1, 2).commit()), 0, 0);
          int[] got = {9, 9, 9, 9, 9, 9};
          Datatype pairs = Datatype.INT.vector(2, 2, 3).commit();
          Status status = world.receive(Data.of(got, 1, pairs), 0, 0);
          assertThat(got).containsExactly(1, 2, 9, 3, 9, 9);
          assertThat(status.count(pairs)).isEqualTo(Mpi.UNDEFINED);
          assertThat(status.elements(pairs)).isEqualTo(3);
        });
  }

  record Digits(long value, long scale) {}

  @Test
  void anOperationThatDoesNotCommuteGoesInRankOrderWhateverTheRoot() {
    Op join =
        Op.of(
            Digits.class,
            (in, inout) -> new Digits(in.value * inout.scale + inout.value, in.scale * inout.scale),
            false);
    Job.runOnAll(
        5,
        world -> {
          for (int root = 0; root < 5; root++) {
            Optional<Digits> all = world.reduce(new Digits(world.rank() + 1, 10), join, root);
            assertThat(all.map(Digits::value).orElse(0L))
                .isEqualTo(world.rank() == root ? 12345 : 0);
          }
        });
  }

  @Test
  void inPlaceIsTheSendBufferExceptInScattersAndIgnoredBuffersAreNotLookedAt() {
    Job.runOnAll(
        3,
        world -> {
          boolean isRoot = world.rank() == 1;
          Object ignored = "no buffer at all";
          int[] all = {0, 11, 0};
          int[] own = {10 + world.rank()};
          world.gather(isRoot ? Mpi.IN_PLACE : own, isRoot ? all : ignored, 1);
          assertThat(all).isEqualTo(isRoot ? new int[] {10, 11, 12} : new int[] {0, 11, 0});
          int[] back = {-1};
          world.scatter(isRoot ? all : ignored, isRoot ? Mpi.IN_PLACE : back, 1);
          assertThat(back).containsExactly(isRoot ? -1 : own[0]);
        });
  }

  @Test
  void anInPlaceReduceScatterLeavesItsResultAtTheStart() {
    Job.runOnAll(
        3,
        world -> {
          int[] data = {1, 2, 3, 4, 5, 6};
          world.reduceScatter(Mpi.IN_PLACE, data, new int[] {1, 2, 3}, Op.SUM);
          assertThat(data).startsWith(new int[][] {{3}, {6, 9}, {12, 15, 18}}[world.rank()]);
        });
  }

  @Test
  void collectivesBetweenGroupsCountAndNameRanksAsTheStandardSays() {
    Job.runOnAll(
        5,
        world -> {
          boolean small = world.rank() < 2;
          Intercommunicator both =
              Intercommunicator.create(world.split(small ? 0 : 1), 0, world, small ? 2 : 0, 0);
          assertThat(Intercommunicator.of(both)).containsSame(both);
          assertThat(Intercommunicator.of(world)).isEmpty();
          int[] word = {world.rank()};
          both.broadcast(word, small ? (both.rank() == 1 ? Mpi.ROOT : Mpi.PROC_NULL) : 1);
          assertThat(word).containsExactly(world.rank() == 0 ? 0 : 1);
          assertThat(both.allreduce(world.rank(), Op.SUM)).isEqualTo(small ? 9 : 1);

          int[] others = new int[both.remoteSize()];
          both.allgatherv(
              new int[] {world.rank()},
              Blocks.of(others, small ? new int[] {1, 1, 1} : new int[] {1, 1}));
          assertThat(others).isEqualTo(small ? new int[] {2, 3, 4} : new int[] {0, 1});

          int[] localCounts = small ? new int[] {1, 2} : new int[] {1, 1, 1};
          int[] part = new int[localCounts[both.rank()]];
          both.reduceScatter(new int[] {1, 10, 100}, part, localCounts, Op.SUM);
          assertThat(part).isEqualTo(new int[][] {{3}, {30, 300}, {2}, {20}, {200}}[world.rank()]);
        });
  }

  @Test
  void gridNeighboursGoByDimensionAndNobodysSlotIsLeftAlone() {
    Job.runOnAll(
        2,
        world -> {
          Cartesian grid = Cartesian.create(world, Grid.of(2, 1).periodic(false, true));
          assertThat(Topology.of(grid.duplicate())).containsInstanceOf(Cartesian.class);
          assertThat(Topology.of(grid.split(0))).isEmpty();
          int base = 10 * grid.rank();
          int[] got = {-1, -1, -1, -1};
          grid.neighbors().alltoall(new int[] {base, base + 1, base + 2, base + 3}, got);
          assertThat(got).isEqualTo(new int[][] {{-1, 10, 3, 2}, {1, -1, 13, 12}}[grid.rank()]);
        });
  }

  @Test
  void anInfoWorksBeforeMpiStartsAndAfterItEnds() {
    Info info = Info.of("before", "1");
    Job.THREADS.run(1, world -> world.duplicate(info).close());
    assertThat(info.duplicate().set("after", "2").toMap()).containsOnlyKeys("before", "after");
  }

  @Test
  void postNeverWaitsAndAFinishedPutHasOnlyFreedItsBuffer() {
    Job.runOnAll(
        2,
        world -> {
          int other = 1 - world.rank();
          long[] cell = new long[1];
          try (var window = Window.over(world, cell)) {
            Group partner = world.group().include(other);
            if (world.rank() == 0) {
              window.post(partner);
              assertThat(window.testOrigins()).isFalse();
              world.barrier();
              window.awaitOrigins();
            } else {
              world.barrier();
              window.start(partner).close();
            }
            try (var _ = window.lockAll()) {
              long[] origin = {7};
              window.nonblocking().put(origin, other, 0).await();
              origin[0] = 8;
              window.flush(other);
              world.barrier();
              window.sync();
              assertThat(cell).containsExactly(7);
            }
          }
        });
  }
}
