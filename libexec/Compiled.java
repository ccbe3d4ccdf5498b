import module org.gamelan;

/** A typical small program. The launcher's cache holds what the compiler needs for it. */
record Sample(int rank, double value) {}

static final int STEPS = 3;

void main(String[] arguments) {
  int steps = arguments.length > 0 ? Integer.parseInt(arguments[0]) : STEPS;
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    List<Sample> samples = new ArrayList<>();
    var grid = new double[2][steps];
    for (int i = 0; i < steps && !Double.isNaN(grid[0][i]); i++) {
      grid[1][i] += Math.sqrt(i) / 2;
      samples.add(new Sample(world.rank(), world.allreduce(grid[1][i], Op.SUM)));
    }
    for (Sample sample : samples) {
      switch (sample.rank()) {
        case 0, 1 -> System.out.printf("%d has %.1f%n", sample.rank(), sample.value());
        default -> throw new IllegalStateException("rank " + sample.rank());
      }
    }
    var values = samples.stream().map(Sample::value).filter(value -> value > 0).toList();
    world.gatherObjects("got " + values, 0).ifPresent(all -> all.forEach(IO::println));
  } catch (MpiException e) {
    e.printStackTrace();
  }
}
