// Rank 0 hands out pieces of work, and the job finishes with the right answer whoever is killed.
// Try it: kill -9 any of the ranks whose ids it prints.
//
//   bin/mpiexec --fault-tolerant -n 4 examples/TaskFarm.java [pieces]

import module org.gamelan;

static final int NUMBERS_PER_PIECE = 10_000;
static final int NO_MORE = -1;

void main(String[] arguments) {
  int pieces = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5000;
  var primes = new HashMap<Integer, Long>();
  try (var mpi = Mpi.start()) {
    var farm = mpi.world();
    IO.println("Rank " + farm.rank() + " is process " + ProcessHandle.current().pid());
    while (!finishes(farm, pieces, primes)) {
      farm = farm.shrink();
    }
  }
}

/** One attempt, with the same outcome on all survivors. What rank 0 has collected is kept. */
boolean finishes(Communicator farm, int pieces, Map<Integer, Long> primes) {
  boolean wentWell = true;
  try {
    if (farm.rank() != 0) {
      work(farm);
    } else {
      handOut(farm, pieces, primes);
    }
  } catch (MpiException e) {
    rethrowUnlessFault(e);
    farm.revoke(); // or ranks that wait for this one would never hear of it
    wentWell = false;
  }
  try {
    return farm.agree(wentWell);
  } catch (MpiException e) {
    rethrowUnlessFault(e);
    return false;
  }
}

void handOut(Communicator farm, int pieces, Map<Integer, Long> primes) {
  var left = IntStream.range(0, pieces).filter(piece -> !primes.containsKey(piece)).iterator();
  var result = new long[2];
  for (int working = farm.size() - 1; working > 0; ) {
    int worker = farm.receive(result, Mpi.ANY_SOURCE).source();
    if (result[0] != NO_MORE) {
      record(primes, (int) result[0], result[1], pieces);
    }
    int next = left.hasNext() ? left.nextInt() : NO_MORE;
    farm.send(new int[] {next}, worker);
    working -= next == NO_MORE ? 1 : 0;
  }
  left.forEachRemaining((int piece) -> record(primes, piece, countPrimes(piece), pieces));
}

void record(Map<Integer, Long> primes, int piece, long count, int pieces) {
  primes.put(piece, count);
  if (primes.size() == pieces) {
    long total = primes.values().stream().mapToLong(each -> each).sum();
    IO.println("There are " + total + " primes below " + (long) pieces * NUMBERS_PER_PIECE);
  }
}

void work(Communicator farm) {
  int[] piece = {NO_MORE};
  do {
    farm.send(new long[] {piece[0], piece[0] == NO_MORE ? 0 : countPrimes(piece[0])}, 0);
    farm.receive(piece, 0);
  } while (piece[0] != NO_MORE);
}

void rethrowUnlessFault(MpiException e) {
  if (e.errorClass() != ErrorClass.PROC_FAILED && e.errorClass() != ErrorClass.REVOKED) {
    throw e;
  }
}

long countPrimes(int piece) {
  long first = (long) piece * NUMBERS_PER_PIECE;
  return LongStream.range(first, first + NUMBERS_PER_PIECE).filter(this::isPrime).count();
}

boolean isPrime(long n) {
  return n > 1
      && LongStream.rangeClosed(2, (long) Math.sqrt((double) n)).noneMatch(d -> n % d == 0);
}
