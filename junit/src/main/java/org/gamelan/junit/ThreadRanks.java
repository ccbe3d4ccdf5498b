package org.gamelan.junit;

import java.util.concurrent.ConcurrentLinkedQueue;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;

/** Runs a test on ranks that are threads. */
final class ThreadRanks {
  private ThreadRanks() {}

  @SuppressWarnings("ReferenceEquality") // Mpi.run has chosen one of these as the cause.
  static void run(int ranks, Call call) throws Throwable {
    var failures = new ConcurrentLinkedQueue<Failure>();
    try {
      Mpi.run(
          ranks,
          world -> {
            int rank = world.rank();
            try {
              call.invoke(Mpi.of(world));
            } catch (Throwable thrown) {
              failures.add(new Failure(rank, thrown));
              throw thrown;
            }
          });
    } catch (MpiException first) {
      throw failures.stream()
          .filter(failure -> !first.isPlaced() && failure.thrown() == first.getCause())
          .findFirst()
          .map(failure -> failure.named(ranks))
          .orElse(first);
    }
  }
}
