package org.gamelan.members;

import org.gamelan.collective.Collectives;
import org.gamelan.collective.call.Kind;
import org.gamelan.datatype.Blocks;
import org.gamelan.reduction.Op;

/** The blocking collectives that other calls are built from. Blocks mean the form with counts. */
public final class Steps {
  private final Collectives<Void> form;

  Steps(Collectives<Void> form) {
    this.form = form;
  }

  public void broadcast(Object buffer, int root) {
    form.perform(Kind.BROADCAST, null, buffer, null, null, root);
  }

  public void gather(Object send, Object receive, int root) {
    form.perform(
        receive instanceof Blocks ? Kind.GATHERV : Kind.GATHER, send, receive, null, null, root);
  }

  public void scatter(Object send, Object receive, int root) {
    form.perform(
        send instanceof Blocks ? Kind.SCATTERV : Kind.SCATTER, send, receive, null, null, root);
  }

  public void allgather(Object send, Object receive) {
    form.perform(
        receive instanceof Blocks ? Kind.ALLGATHERV : Kind.ALLGATHER, send, receive, null, null, 0);
  }

  public void alltoall(Object send, Object receive) {
    form.perform(
        send instanceof Blocks ? Kind.ALLTOALLV : Kind.ALLTOALL, send, receive, null, null, 0);
  }

  public void allreduce(Object send, Object receive, Op op) {
    form.perform(Kind.ALLREDUCE, send, receive, null, op, 0);
  }
}
