package org.gamelan.benchmarks.worker;

import java.util.Map;
import java.util.function.Function;
import org.gamelan.Mpi;
import org.gamelan.communicator.Intercommunicator;

/** The ranks spawn as many children, have each send a word back, and disconnect. */
final class Spawns extends Job {
  static final Map<String, Function<Setup, Job>> JOBS = Map.of("spawn", Spawns::new);

  private Spawns(Setup setup) {
    super(setup, 1, 1, DENSE);
  }

  /** A child. */
  public static void main(String[] arguments) {
    try (var mpi = Mpi.start()) {
      Intercommunicator parents = mpi.parent().orElseThrow();
      var word = new double[1];
      parents.receive(word, parents.rank(), 0);
      parents.send(word, parents.rank(), 0);
      parents.disconnect();
    }
  }

  @Override
  void step(long iteration) {
    Intercommunicator children =
        ((ModernCalls) calls).communicator().spawn(calls.size(), Spawns.class);
    mark(0, 1, 1, iteration);
    children.send(calls.doubles(outgoing, 1), rank, 0);
    children.receive(calls.doubles(incoming, 1), rank, 0);
    children.disconnect();
  }

  @Override
  long expected(long iteration, int word) {
    return sent(rank, iteration, word);
  }
}
