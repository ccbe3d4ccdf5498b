import module org.gamelan;

/** The last rank is slow. An argument says how the job ends, or that it makes ten million calls. */
void main(String[] arguments) throws Exception {
  String ending = arguments.length == 0 ? "" : arguments[0];
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    boolean isLast = world.rank() == world.size() - 1;
    for (int step = 0; step < 10; step++) {
      if (isLast) {
        Thread.sleep(80); // slow
      }
      world.allreduce(1.0, Op.SUM); // waits
    }
    if (isLast) {
      world.send(new double[1000], 0, 7);
    } else if (world.rank() == 0) {
      world.receive(new double[1000], world.size() - 1, 7);
    }
    if (ending.equals("many")) {
      for (int call = 0; call < 10_000_000 / world.size(); call++) {
        mpi.self().barrier(); // many
      }
    } else if (isLast && ending.equals("throw")) {
      throw new IllegalStateException("on purpose");
    } else if (isLast && ending.equals("hang")) {
      Thread.sleep(300);
      IO.println(ProcessHandle.current().pid());
      Thread.sleep(60_000);
    }
    world.barrier(); // last
  }
}
