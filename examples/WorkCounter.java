// The ranks share out uneven work through one counter on rank 0. Each takes the next piece with a
// fetch-and-add, so nobody hands out work, and rank 0 computes like the others.
//
//   bin/mpiexec -n 4 examples/WorkCounter.java

import module org.gamelan;

static final int PIECES = 200;
static final int NUMBERS_PER_PIECE = 10_000;

void main() {
  try (var mpi = Mpi.start()) {
    var world = mpi.world();
    long primes = 0;
    int taken = 0;

    try (var counter = Window.allocate(world, world.rank() == 0 ? 1 : 0, Datatype.LONG);
        var _ = counter.lockAll()) {
      for (long piece; (piece = counter.fetchAndAdd(1, 0, 0)) < PIECES; taken++) {
        long first = piece * NUMBERS_PER_PIECE;
        primes += LongStream.range(first, first + NUMBERS_PER_PIECE).filter(this::isPrime).count();
      }
    }

    long total = world.allreduce(primes, Op.SUM);
    int[] shares = world.allgather(taken);
    if (world.rank() == 0) {
      IO.println("There are " + total + " primes below " + PIECES * NUMBERS_PER_PIECE);
      IO.println("Pieces by rank: " + Arrays.toString(shares));
    }
  }
}

boolean isPrime(long n) {
  for (long divisor = 2; divisor * divisor <= n; divisor++) {
    if (n % divisor == 0) {
      return false;
    }
  }
  return n > 1;
}
