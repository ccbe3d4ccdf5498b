// Rank 0 broadcasts an image's header: five ints and two longs. The record gives the datatype, with
// the offsets of the same struct in C, so nobody types one.
//
//   bin/mpiexec -n 3 examples/HeaderStruct.java

import module org.gamelan;

record Header(int width, int height, int pages, int depth, int channels, long offset, long bytes) {}

void main() {
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    var mine = world.rank() == 0 ? new Header(640, 480, 12, 16, 1, 4096, 7_372_800) : null;
    var header = world.broadcastObject(mine, 0);
    IO.println("rank " + world.rank() + " has " + header);

    if (world.rank() == 0) {
      var type = Datatype.of(Header.class);
      IO.println("As a datatype it has size " + type.size() + " and extent " + type.extent());
    }
  }
}
