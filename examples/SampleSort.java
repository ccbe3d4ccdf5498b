// Sorts keys that are spread over the ranks, so that each rank ends with a sorted run, and the runs
// are in rank order. Regular samples choose the splitters, and one all-to-all moves every key.
//
//   bin/mpiexec -n 4 examples/SampleSort.java

import module org.gamelan;

static final int KEYS_PER_RANK = 250_000;

void main() {
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    long[] keys = new Random(world.rank()).longs(KEYS_PER_RANK).toArray();
    long[] sorted = sort(world, keys);

    long[] ends = world.allgather(new long[] {sorted[0], sorted[sorted.length - 1]});
    long lost = world.allreduce(LongStream.of(keys).sum() - LongStream.of(sorted).sum(), Op.SUM);
    if (lost != 0 || !Arrays.equals(ends, LongStream.of(ends).sorted().toArray())) {
      throw new IllegalStateException("the keys are not sorted");
    }
    int[] runs = world.allgather(sorted.length);
    if (world.rank() == 0) {
      IO.println("Sorted " + IntStream.of(runs).sum() + " keys into " + Arrays.toString(runs));
    }
  }
}

long[] sort(Communicator world, long[] keys) {
  int ranks = world.size();
  Arrays.sort(keys);
  long[] own = new long[ranks];
  Arrays.setAll(own, i -> keys[keys.length / ranks * i]);
  long[] samples = world.allgather(own);
  Arrays.sort(samples);

  var buckets = new long[ranks][];
  for (int rank = 0, from = 0; rank < ranks; rank++) {
    int to = from;
    while (to < keys.length && (rank == ranks - 1 || keys[to] < samples[(rank + 1) * ranks])) {
      to++;
    }
    buckets[rank] = Arrays.copyOfRange(keys, from, to);
    from = to;
  }
  return Stream.of(world.alltoall(buckets)).flatMapToLong(LongStream::of).sorted().toArray();
}
