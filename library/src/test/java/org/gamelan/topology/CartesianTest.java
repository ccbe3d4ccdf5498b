package org.gamelan.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.Mpi.PROC_NULL;
import static org.gamelan.testing.Failures.assertFails;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.gamelan.error.ErrorClass;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class CartesianTest {
  static final List<Grid> GRIDS =
      List.of(
          Grid.of(),
          Grid.of(1),
          Grid.of(1, 1).periodic(),
          Grid.of(2).periodic(),
          Grid.of(5),
          Grid.of(3, 2).periodic(false, true),
          Grid.of(1, 3, 3).periodic(true, true, false));

  @ParameterizedTest
  @FieldSource("GRIDS")
  void whatIsSentToMinusArrivesFromPlus(Grid shape) {
    Job.runOnAll(
        shape.size(),
        world -> {
          Cartesian grid = Cartesian.create(world, shape);
          int[] neighbors = grid.sources();
          assertThat(neighbors).hasSize(2 * shape.dimensions());
          for (int d = 0; d < shape.dimensions(); d++) {
            assertThat(grid.shift(d, 1))
                .isEqualTo(new Cartesian.Shift(neighbors[2 * d], neighbors[2 * d + 1]));
          }
          NeighborModel.check(
              grid, IntStream.range(0, neighbors.length).map(slot -> slot ^ 1).toArray());
        });
  }

  @Test
  void coordinatesAreRowMajorAndWrapWherePeriodic() {
    Job.THREADS.run(
        6,
        world -> {
          Cartesian grid = Cartesian.create(world, Grid.of(2, 3).periodic(false, true)).duplicate();
          int row = world.rank() / 3;
          int column = world.rank() % 3;
          assertThat(grid.coordinates()).containsExactly(row, column);
          assertThat(grid.rankAt(row, column - 6)).isEqualTo(world.rank());
          assertThat(grid.shift(0, 1))
              .isEqualTo(
                  row == 0
                      ? new Cartesian.Shift(PROC_NULL, column + 3)
                      : new Cartesian.Shift(column, PROC_NULL));
          assertThat(grid.shift(1, Integer.MIN_VALUE))
              .isEqualTo(
                  new Cartesian.Shift(3 * row + (column + 2) % 3, 3 * row + (column + 1) % 3));
          assertThat(grid.nonblocking().duplicate().value()).isInstanceOf(Cartesian.class);
          assertThat(grid.split(0)).isNotInstanceOf(Topology.class);
          assertFails(ErrorClass.ARG, () -> grid.rankAt(2, 0), "in rankAt", "not periodic");
          assertFails(ErrorClass.RANK, () -> grid.coordinatesOf(6), "rank 6");
          assertFails(ErrorClass.DIMS, () -> grid.shift(2, 1), "dimension 2");
          assertFails(
              ErrorClass.COMM, () -> grid.neighbors(world.nonblocking()), "another communicator");
          assertFails(
              ErrorClass.COUNT,
              () -> grid.neighbors().alltoall(new int[5], new int[4]),
              "5 INT",
              "4 equal");
        });
  }

  @Test
  void subgridsAreSlices() {
    Job.runOnAll(
        12,
        world -> {
          Cartesian grid = Cartesian.create(world, Grid.of(2, 3, 2).periodic(true, false, false));
          int[] at = grid.coordinates();
          Cartesian plane = grid.subgrid(true, false, true);
          assertThat(plane.grid()).isEqualTo(Grid.of(2, 2).periodic(true, false));
          assertThat(plane.coordinates()).containsExactly(at[0], at[2]);
          assertThat(plane.allgather(world.rank()))
              .isEqualTo(IntStream.of(0, 1, 6, 7).map(rank -> rank + 2 * at[1]).toArray());
          Cartesian point = grid.subgrid(false, false, false);
          assertThat(point.allgather(world.rank())).containsExactly(world.rank());
          assertThat(point.grid().dimensions()).isZero();
        });
  }

  @Test
  void ranksAreLeftOutOnlyOnRequest() {
    Job.runOnAll(
        5,
        world -> {
          Grid square = Grid.of(2, 2);
          assertThat(Cartesian.map(world, square).orElse(4)).isEqualTo(world.rank());
          assertThat(Cartesian.map(world, square).isPresent()).isEqualTo(world.rank() < 4);
          assertThat(
                  Cartesian.createOnFirst(world, square)
                      .map(grid -> Arrays.toString(grid.allgather(world.rank())))
                      .orElse(""))
              .isEqualTo(world.rank() < 4 ? "[0, 1, 2, 3]" : "");
          assertFails(
              ErrorClass.TOPOLOGY,
              () -> Cartesian.create(world, square),
              "2 x 2",
              "has 5",
              "createOnFirst");
          assertFails(ErrorClass.TOPOLOGY, () -> Cartesian.create(world, Grid.of(3, 2)), "needs 6");
          Grid own = world.rank() == 3 ? Grid.of(1, 5) : Grid.of(5, 1);
          assertFails(ErrorClass.NOT_SAME, () -> Cartesian.create(world, own), own.toString());
        });
  }
}
