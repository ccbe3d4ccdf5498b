// One int, two doubles and four doubles lie at bytes 0, 16 and 2014 of the sender's memory, and
// arrive at bytes 8, 24 and 128 of the receiver's. Only the sequence of types has to match.
// Each rank sends to the next, so one rank alone sends to itself.
//
//   bin/mpiexec -n 2 examples/TwoLayouts.java

import module org.gamelan;

Datatype layout(long... offsets) {
  Datatype[] types = {Datatype.INT, Datatype.DOUBLE, Datatype.DOUBLE};
  return Datatype.struct(new long[] {1, 2, 4}, offsets, types).commit();
}

void main() {
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    int next = (world.rank() + 1) % world.size();
    int previous = Math.floorMod(world.rank() - 1, world.size());

    var sent = ByteBuffer.allocate(2048).putInt(0, world.rank());
    sent.position(16).putDouble(1.5).putDouble(2.5);
    sent.position(2014).putDouble(10).putDouble(20).putDouble(30).putDouble(40);
    var got = ByteBuffer.allocate(160);

    world.sendReceive(
        Data.of(sent, 1, layout(0, 16, 2014)), next, Data.of(got, 1, layout(8, 24, 128)), previous);

    var doubles = IntStream.of(24, 32, 128, 136, 144, 152).mapToObj(got::getDouble).toList();
    IO.println("rank " + world.rank() + " got " + got.getInt(8) + " and " + doubles);
  }
}
