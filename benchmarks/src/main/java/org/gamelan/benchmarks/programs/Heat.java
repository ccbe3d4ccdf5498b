package org.gamelan.benchmarks.programs;

import java.util.Arrays;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.file.ArrayPart;
import org.gamelan.reduction.Op;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;

/** A five-point stencil on a square plate. Each rank has a tile, inside a halo one cell wide. */
final class Heat {
  private static final int STEPS_PER_CHECK = 500;
  private static final double DEGREES = 100;

  private final Cartesian grid;
  private final Stopwatch watch;
  private final int side;
  private final int top;
  private final int left;
  private final int rows;
  private final int columns;
  private final Datatype column;

  private Heat(Cartesian grid, int side, Stopwatch watch) {
    this.grid = grid;
    this.watch = watch;
    this.side = side;
    var part = ArrayPart.of(grid, side, side);
    top = (int) part.start(0);
    left = (int) part.start(1);
    rows = (int) part.count(0);
    columns = (int) part.count(1);
    column = Datatype.DOUBLE.vector(rows, 1, columns + 2L).commit();
  }

  /** Returns this rank's share of the checksum. */
  static double run(Communicator world, int side, int steps, Stopwatch watch) {
    try (var grid = Cartesian.create(world, Grid.balanced(world.size(), 2))) {
      return new Heat(grid, side, watch).simulate(steps);
    }
  }

  private double simulate(int steps) {
    var now = new double[(rows + 2) * (columns + 2)];
    var next = new double[now.length];
    double checksum = 0;
    for (int step = 1; step <= steps; step++) {
      exchangeHalos(now);
      diffuse(now, next);
      burn(next);
      if (step % STEPS_PER_CHECK == 0) {
        double change = largestChange(now, next);
        watch.start();
        checksum += grid.allreduce(change, Op.MAX);
        watch.stop();
      }
      double[] old = now;
      now = next;
      next = old;
    }
    for (double cell : now) {
      checksum += cell;
    }
    return checksum;
  }

  private int index(int i, int j) {
    return (i + 1) * (columns + 2) + j + 1;
  }

  private Data rowAt(double[] cells, int i) {
    return Data.slice(cells, index(i, 0), columns);
  }

  private Data columnAt(double[] cells, int j) {
    return Data.of(cells, index(0, j), 1, column);
  }

  private void exchangeHalos(double[] u) {
    watch.start();
    grid.neighbors()
        .alltoallv(
            Blocks.of(rowAt(u, 0), rowAt(u, rows - 1), columnAt(u, 0), columnAt(u, columns - 1)),
            Blocks.of(rowAt(u, -1), rowAt(u, rows), columnAt(u, -1), columnAt(u, columns)));
    watch.stop();
  }

  /** Keeps two cells in variables, since JDK 25 makes no vector code for a loop over neighbours. */
  private void diffuse(double[] u, double[] v) {
    int width = columns + 2;
    for (int row = 0; row < rows; row++) {
      int first = index(row, 0);
      double west = u[first - 1];
      double here = u[first];
      for (int i = first, end = first + columns; i < end; i++) {
        double east = u[i + 1];
        v[i] = 0.2 * (here + u[i - width] + u[i + width] + west + east);
        west = here;
        here = east;
      }
    }
  }

  /** Holds a round patch at its temperature. It is off centre, so the halos matter. */
  private void burn(double[] cells) {
    int radius = side / 12;
    for (int down = -radius; down <= radius; down++) {
      int half = (int) Math.sqrt(radius * radius - down * down);
      int row = side * 9 / 20 + down - top;
      int from = Math.max(side / 3 - half - left, 0);
      int to = Math.min(side / 3 + half + 1 - left, columns);
      if (row >= 0 && row < rows && from < to) {
        Arrays.fill(cells, index(row, from), index(row, to), DEGREES);
      }
    }
  }

  private double largestChange(double[] before, double[] after) {
    double largest = 0;
    for (int row = 0; row < rows; row++) {
      for (int i = index(row, 0), end = i + columns; i < end; i++) {
        largest = Math.max(largest, Math.abs(after[i] - before[i]));
      }
    }
    return largest;
  }
}
