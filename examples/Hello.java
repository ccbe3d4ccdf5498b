// Each rank greets rank 0, which prints the greetings in rank order.
//
//   bin/mpiexec -n 4 examples/Hello.java

import module org.gamelan;

void main() {
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    var greeting = "Hello from rank " + world.rank() + " of " + world.size();
    world.gatherObjects(greeting, 0).ifPresent(all -> all.forEach(IO::println));
  }
}
