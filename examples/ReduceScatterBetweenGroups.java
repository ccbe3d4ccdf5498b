// Two groups each sum their vectors, and each sum is shared out among the OTHER group. The counts
// are therefore one for each rank of the caller's own group, and both groups' counts add up to the
// length of the vectors. On five ranks the groups are of 2 and 3, with counts {3, 3} and {1, 2, 3}.
//
//   bin/mpiexec -n 5 examples/ReduceScatterBetweenGroups.java

import module org.gamelan;

void main() {
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    if (world.size() != 5) {
      world.abort(2, "this example needs 5 ranks: start it with mpiexec -n 5");
    }
    boolean inPair = world.rank() < 2;
    try (var own = world.split(inPair ? 0 : 1);
        var both = Intercommunicator.create(own, 0, world, inPair ? 2 : 0, 0)) {
      int[] counts = inPair ? new int[] {3, 3} : new int[] {1, 2, 3};
      int[] vector = IntStream.range(0, 6).map(i -> 10 * world.rank() + i).toArray();
      int[] share = new int[counts[both.rank()]];

      both.reduceScatter(vector, share, counts, Op.SUM);

      IO.println("rank " + world.rank() + " got " + Arrays.toString(share));
    }
  }
}
