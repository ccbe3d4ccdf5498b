package org.gamelan.benchmarks.worker;

/** The collectives that are timed in all three forms. Each returns when it is complete. */
interface CommonCollectives {
  void barrier();

  void broadcast(Object view, int root);

  void allgather(Object send, Object receive);

  void alltoall(Object send, Object receive);

  void allreduce(Object send, Object receive);

  /** Frees the requests that were kept. */
  default void forget() {}
}
