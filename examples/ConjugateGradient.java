// Solves A x = b by conjugate gradients, for the tridiagonal matrix with rows (-1, 2.001, -1). Each
// rank holds a stretch of every vector. A product needs one number from each neighbour, and a dot
// product is an allreduce.
//
//   bin/mpiexec -n 4 examples/ConjugateGradient.java

import module org.gamelan;

static final int UNKNOWNS = 100_000;

void main() {
  try (var mpi = Mpi.start();
      var line = Cartesian.create(mpi.world(), Grid.of(mpi.world().size()))) {
    int first = UNKNOWNS * line.rank() / line.size();
    int end = UNKNOWNS * (line.rank() + 1) / line.size();
    double[] exact = IntStream.range(first, end).mapToDouble(i -> Math.sin(1e-5 * i * i)).toArray();

    double[] x = new double[exact.length];
    double[] product = new double[exact.length];
    double[] residual = new double[exact.length];
    multiply(line, exact, residual);
    double[] direction = residual.clone();
    double norm = dot(line, residual, residual);
    int iterations = 0;
    for (; norm > 1e-20; iterations++) {
      multiply(line, direction, product);
      double alpha = norm / dot(line, direction, product);
      combine(x, 1, alpha, direction);
      combine(residual, 1, -alpha, product);
      double previous = norm;
      norm = dot(line, residual, residual);
      combine(direction, norm / previous, 1, residual);
    }

    combine(x, 1, -1, exact);
    double error = Math.sqrt(dot(line, x, x));
    if (error > 1e-6) {
      throw new IllegalStateException("the solution is off by " + error);
    }
    if (line.rank() == 0) {
      IO.println(
          "Solved %d equations in %d iterations, with error %.1e"
              .formatted(UNKNOWNS, iterations, error));
    }
  }
}

/** y = a y + b x. A hot loop is compiled sooner and better in a method of its own. */
void combine(double[] y, double a, double b, double[] x) {
  for (int i = 0; i < y.length; i++) {
    y[i] = a * y[i] + b * x[i];
  }
}

void multiply(Cartesian line, double[] v, double[] product) {
  int last = v.length - 1;
  double[] beyond = new double[2]; // Stays 0 at the two ends of the line.
  line.neighbors().alltoall(new double[] {v[0], v[last]}, beyond);
  product[0] = 2.001 * v[0] - beyond[0] - v[1];
  for (int i = 1; i < last; i++) {
    product[i] = 2.001 * v[i] - v[i - 1] - v[i + 1];
  }
  product[last] = 2.001 * v[last] - v[last - 1] - beyond[1];
}

double dot(Communicator ranks, double[] a, double[] b) {
  double sum = 0;
  for (int i = 0; i < a.length; i++) {
    sum += a[i] * b[i];
  }
  return ranks.allreduce(sum, Op.SUM);
}
