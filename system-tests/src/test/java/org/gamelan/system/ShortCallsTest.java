package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.junit.MpiTest;
import org.gamelan.reduction.Op;
import org.junit.jupiter.api.Test;

/** The calls that leave out a tag, a class or a buffer for the result. */
class ShortCallsTest {
  record Cell(int rank, double value) {}

  @MpiTest(ranks = {1, 3})
  void missingTagIsZero(Communicator world) {
    int next = (world.rank() + 1) % world.size();
    int previous = Math.floorMod(world.rank() - 1, world.size());
    var got = new int[1];
    world.send(new int[] {5}, next, 5);
    world.send(new int[] {1}, next);
    assertThat(world.receive(got, previous).tag()).isZero();
    assertThat(got).containsExactly(1);
    try (var pending = world.requests()) {
      pending.receive(got, previous);
      pending.send(new int[] {2}, next);
    }
    assertThat(got).containsExactly(2);
    world.sendObject("a", next);
    assertThat(world.nonblocking().receiveObject(String.class, previous).value()).isEqualTo("a");
    world.nonblocking().sendObject("b", next).await();
    assertThat(world.receiveObject(String.class, previous)).isEqualTo("b");
    world.receive(got, previous, 5);
  }

  @MpiTest(ranks = {1, 2, 5})
  void objectsNeedNoClass(Communicator world) {
    int rank = world.rank();
    List<Cell> cells = IntStream.range(0, world.size()).mapToObj(i -> new Cell(i, 0.5)).toList();
    Map<String, List<Cell>> generic = Map.of("cells", cells);
    assertThat(world.broadcastObject(rank == 0 ? generic : null, 0)).isEqualTo(generic);
    double[] array = world.broadcastObject(rank == 0 ? new double[] {1, 2} : null, 0);
    assertThat(array).containsExactly(1, 2);
    assertThat(world.allgatherObjects(cells.get(rank))).isEqualTo(cells);
    assertThat(world.gatherObjects(cells.get(rank), 0).orElse(null))
        .isEqualTo(rank == 0 ? cells : null);
    Cell own = world.scatterObjects(rank == 0 ? cells : null, 0);
    assertThat(own).isEqualTo(cells.get(rank));
    List<Cell> traded = world.alltoallObjects(cells);
    assertThat(traded).hasSize(world.size()).containsOnly(own);
    String digits = "01234".substring(0, world.size());
    assertThat(world.allreduceObjects("" + rank, String::concat)).isEqualTo(digits);
    assertThat(world.reduceObjects("" + rank, String::concat, 0).orElse(null))
        .isEqualTo(rank == 0 ? digits : null);
  }

  @MpiTest(ranks = {1, 3})
  void reducedArrayIsAtTheRootAlone(Communicator world) {
    int n = world.size();
    int root = n - 1;
    var results = new ArrayList<Object>();
    world.reduce(new int[] {1, 2}, Op.SUM, root).ifPresent(results::add);
    world.reduce(new long[] {3}, Op.SUM, root).ifPresent(results::add);
    world.reduce(new float[] {4}, Op.SUM, root).ifPresent(results::add);
    world.reduce(new double[] {5}, Op.SUM, root).ifPresent(results::add);
    Object[] sums = {
      new int[] {n, 2 * n}, new long[] {3L * n}, new float[] {4f * n}, new double[] {5d * n}
    };
    assertThat(results.toArray()).isEqualTo(world.rank() == root ? sums : new Object[0]);
  }

  @Test
  void runStartsAndFinalizesWhateverTheProgramThrows() {
    var started = new ArrayList<Mpi>();
    Mpi.run(world -> started.add(Mpi.of(world)));
    assertThatThrownBy(
            () ->
                Mpi.run(
                    world -> {
                      started.add(Mpi.of(world));
                      throw new IOException("no input");
                    }))
        .hasMessageContaining("rank 0 threw")
        .hasCauseInstanceOf(IOException.class);
    assertThat(started).hasSize(2).allMatch(Mpi::isFinalized);
  }
}
