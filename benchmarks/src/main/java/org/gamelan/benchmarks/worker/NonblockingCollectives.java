package org.gamelan.benchmarks.worker;

import org.gamelan.communicator.Communicator;
import org.gamelan.reduction.Op;

/** Starts each collective, and waits for it at once. */
record NonblockingCollectives(Communicator world) implements CommonCollectives {
  @Override
  public void barrier() {
    world.nonblocking().barrier().await();
  }

  @Override
  public void broadcast(Object view, int root) {
    world.nonblocking().broadcast(view, root).await();
  }

  @Override
  public void allgather(Object send, Object receive) {
    world.nonblocking().allgather(send, receive).await();
  }

  @Override
  public void alltoall(Object send, Object receive) {
    world.nonblocking().alltoall(send, receive).await();
  }

  @Override
  public void allreduce(Object send, Object receive) {
    world.nonblocking().allreduce(send, receive, Op.SUM).await();
  }
}
