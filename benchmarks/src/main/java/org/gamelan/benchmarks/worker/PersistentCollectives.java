package org.gamelan.benchmarks.worker;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Persistent;
import org.gamelan.reduction.Op;
import org.gamelan.request.PersistentRequest;
import org.jspecify.annotations.Nullable;

/** Serves one job, which repeats one call: a request for each root is made on its first use. */
final class PersistentCollectives implements CommonCollectives {
  private final Persistent persistent;
  private final @Nullable PersistentRequest[] byRoot;

  PersistentCollectives(Communicator world) {
    persistent = world.persistent();
    byRoot = new PersistentRequest[world.size()];
  }

  private void run(int root, Supplier<PersistentRequest> maker) {
    PersistentRequest request = byRoot[root];
    if (request == null) {
      request = maker.get();
      byRoot[root] = request;
    }
    request.start().await();
  }

  @Override
  public void barrier() {
    run(0, persistent::barrier);
  }

  @Override
  public void broadcast(Object view, int root) {
    run(root, () -> persistent.broadcast(view, root));
  }

  @Override
  public void allgather(Object send, Object receive) {
    run(0, () -> persistent.allgather(send, receive));
  }

  @Override
  public void alltoall(Object send, Object receive) {
    run(0, () -> persistent.alltoall(send, receive));
  }

  @Override
  public void allreduce(Object send, Object receive) {
    run(0, () -> persistent.allreduce(send, receive, Op.SUM));
  }

  @Override
  public void forget() {
    Arrays.stream(byRoot).filter(Objects::nonNull).forEach(PersistentRequest::close);
  }
}
