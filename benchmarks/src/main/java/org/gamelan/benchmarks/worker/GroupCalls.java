package org.gamelan.benchmarks.worker;

/**
 * The collective calls on one communicator. They take the views of {@link Calls}, and reduce by
 * sum.
 */
interface GroupCalls extends CommonCollectives {
  int rank();

  void gather(Object send, Object receive, int root);

  void gatherv(Object send, Object parts, int root);

  void scatter(Object send, Object receive, int root);

  void scatterv(Object parts, Object receive, int root);

  void allgatherv(Object send, Object parts);

  void alltoallv(Object sendParts, Object receiveParts);

  void reduce(Object send, Object receive, int root);

  void reduceScatter(Object send, Object receive, long[] counts);

  void reduceScatterBlock(Object send, Object receive);

  void scan(Object send, Object receive);

  void exclusiveScan(Object send, Object receive);

  void free();
}
