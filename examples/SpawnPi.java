import module org.gamelan;

/** Computes pi on workers that it starts itself. Run it on one rank. */
void main() {
  try (var mpi = Mpi.start()) {
    mpi.parent().ifPresentOrElse(parent -> work(mpi.world(), parent), () -> manage(mpi.self()));
  }
}

void manage(Communicator self) {
  var workers = self.spawn(3, getClass());
  workers.broadcast(new int[] {1_000_000}, Mpi.ROOT);
  double[] pi = new double[1];
  workers.reduce(null, pi, Op.SUM, Mpi.ROOT);
  IO.println("%d workers say that pi is %.9f".formatted(workers.remoteSize(), pi[0]));
  workers.disconnect();
}

void work(Communicator world, Intercommunicator parent) {
  int[] steps = new int[1];
  parent.broadcast(steps, 0);
  double sum = 0;
  for (int i = world.rank(); i < steps[0]; i += world.size()) {
    double x = (i + 0.5) / steps[0];
    sum += 4 / (1 + x * x);
  }
  parent.reduce(new double[] {sum / steps[0]}, null, Op.SUM, 0);
  parent.disconnect();
}
