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
    double[] residual = multiply(line, exact);
    double[] direction = residual.clone();
    double norm = dot(line, residual, residual);
    int iterations = 0;
    for (; norm > 1e-20; iterations++) {
      double[] product = multiply(line, direction);
      double alpha = norm / dot(line, direction, product);
      for (int i = 0; i < x.length; i++) {
        x[i] += alpha * direction[i];
        residual[i] -= alpha * product[i];
      }
      double previous = norm;
      norm = dot(line, residual, residual);
      double beta = norm / previous;
      Arrays.setAll(direction, i -> residual[i] + beta * direction[i]);
    }

    Arrays.setAll(x, i -> x[i] - exact[i]);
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

double[] multiply(Cartesian line, double[] v) {
  int last = v.length - 1;
  double[] beyond = new double[2]; // Stays 0 at the two ends of the line.
  line.neighbors().alltoall(new double[] {v[0], v[last]}, beyond);
  double[] product = new double[v.length];
  for (int i = 0; i <= last; i++) {
    product[i] =
        2.001 * v[i] - (i == 0 ? beyond[0] : v[i - 1]) - (i == last ? beyond[1] : v[i + 1]);
  }
  return product;
}

double dot(Communicator ranks, double[] a, double[] b) {
  double sum = 0;
  for (int i = 0; i < a.length; i++) {
    sum += a[i] * b[i];
  }
  return ranks.allreduce(sum, Op.SUM);
}
