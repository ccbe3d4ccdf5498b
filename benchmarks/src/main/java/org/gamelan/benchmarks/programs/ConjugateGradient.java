package org.gamelan.benchmarks.programs;

import org.gamelan.communicator.Communicator;
import org.gamelan.reduction.Op;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;

/** Solves A x = b for the tridiagonal matrix with rows (-1, 2.001, -1), once for each round. */
final class ConjugateGradient {
  private static final double DIAGONAL = 2.001;
  private static final double SOLVED = 1e-20;

  private final Cartesian line;
  private final Stopwatch watch;

  private ConjugateGradient(Cartesian line, Stopwatch watch) {
    this.line = line;
    this.watch = watch;
  }

  /** Returns this rank's share of the checksum. */
  static double run(Communicator world, int unknowns, int rounds, Stopwatch watch) {
    try (var line = Cartesian.create(world, Grid.of(world.size()))) {
      var solver = new ConjugateGradient(line, watch);
      long first = (long) unknowns * line.rank() / line.size();
      var b = new double[(int) (unknowns * (line.rank() + 1L) / line.size() - first)];
      double checksum = 0;
      for (int round = 0; round < rounds; round++) {
        fill(b, first + round);
        double[] x = solver.solve(b);
        checksum += solver.dot(x, x);
      }
      return checksum;
    }
  }

  private static void fill(double[] b, long first) {
    for (int i = 0; i < b.length; i++) {
      b[i] = (double) ((first + i) * (first + i) % 1009) / 1009 - 0.5;
    }
  }

  private double[] solve(double[] b) {
    var x = new double[b.length];
    var product = new double[b.length];
    double[] residual = b.clone();
    double[] direction = b.clone();
    double norm = dot(residual, residual);
    while (norm > SOLVED) {
      multiply(direction, product);
      double alpha = norm / dot(direction, product);
      combine(x, 1, alpha, direction);
      combine(residual, 1, -alpha, product);
      double previous = norm;
      norm = dot(residual, residual);
      combine(direction, norm / previous, 1, residual);
    }
    return x;
  }

  /** y = a y + b x. */
  private static void combine(double[] y, double a, double b, double[] x) {
    for (int i = 0; i < y.length; i++) {
      y[i] = a * y[i] + b * x[i];
    }
  }

  private void multiply(double[] v, double[] product) {
    int last = v.length - 1;
    var beyond = new double[2];
    watch.start();
    line.neighbors().alltoall(new double[] {v[0], v[last]}, beyond);
    watch.stop();
    product[0] = DIAGONAL * v[0] - beyond[0] - v[1];
    multiplyInside(v, product);
    product[last] = DIAGONAL * v[last] - v[last - 1] - beyond[1];
  }

  private static void multiplyInside(double[] v, double[] product) {
    for (int i = 1; i < v.length - 1; i++) {
      product[i] = DIAGONAL * v[i] - v[i - 1] - v[i + 1];
    }
  }

  private double dot(double[] a, double[] b) {
    double own = ownDot(a, b);
    watch.start();
    double sum = line.allreduce(own, Op.SUM);
    watch.stop();
    return sum;
  }

  private static double ownDot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
