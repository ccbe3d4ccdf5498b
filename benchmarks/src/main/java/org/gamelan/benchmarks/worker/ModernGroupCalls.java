package org.gamelan.benchmarks.worker;

import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Blocks;
import org.gamelan.reduction.Op;

/** The jobs' collectives through Gamelan's own API. */
record ModernGroupCalls(Communicator communicator) implements GroupCalls {
  @Override
  public int rank() {
    return communicator.rank();
  }

  @Override
  public void barrier() {
    communicator.barrier();
  }

  @Override
  public void broadcast(Object view, int root) {
    communicator.broadcast(view, root);
  }

  @Override
  public void gather(Object send, Object receive, int root) {
    communicator.gather(send, receive, root);
  }

  @Override
  public void gatherv(Object send, Object parts, int root) {
    communicator.gatherv(send, (Blocks) parts, root);
  }

  @Override
  public void scatter(Object send, Object receive, int root) {
    communicator.scatter(send, receive, root);
  }

  @Override
  public void scatterv(Object parts, Object receive, int root) {
    communicator.scatterv((Blocks) parts, receive, root);
  }

  @Override
  public void allgather(Object send, Object receive) {
    communicator.allgather(send, receive);
  }

  @Override
  public void allgatherv(Object send, Object parts) {
    communicator.allgatherv(send, (Blocks) parts);
  }

  @Override
  public void alltoall(Object send, Object receive) {
    communicator.alltoall(send, receive);
  }

  @Override
  public void alltoallv(Object sendParts, Object receiveParts) {
    communicator.alltoallv((Blocks) sendParts, (Blocks) receiveParts);
  }

  @Override
  public void reduce(Object send, Object receive, int root) {
    communicator.reduce(send, receive, Op.SUM, root);
  }

  @Override
  public void allreduce(Object send, Object receive) {
    communicator.allreduce(send, receive, Op.SUM);
  }

  @Override
  public void reduceScatter(Object send, Object receive, long[] counts) {
    communicator.reduceScatter(send, receive, counts, Op.SUM);
  }

  @Override
  public void reduceScatterBlock(Object send, Object receive) {
    communicator.reduceScatterBlock(send, receive, Op.SUM);
  }

  @Override
  public void scan(Object send, Object receive) {
    communicator.scan(send, receive, Op.SUM);
  }

  @Override
  public void exclusiveScan(Object send, Object receive) {
    communicator.exclusiveScan(send, receive, Op.SUM);
  }

  @Override
  public void free() {
    communicator.close();
  }
}
