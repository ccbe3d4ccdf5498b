package org.gamelan.communicator;

import org.gamelan.collective.Team;
import org.gamelan.collective.Collectives;
import org.gamelan.attribute.Attributes;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.ErrorSource;
import org.gamelan.group.Group;
import org.gamelan.messaging.Context;

/** A group of ranks and a private space for their messages ({@code MPI_Comm}). Thread-safe. */
public class Communicator implements MessageCalls, CollectiveCalls<Void>, ErrorSource, AutoCloseable {
  private final Group group;
  private final Endpoint endpoint;
  private final Team team;
  private final Nonblocking nonblocking = new Nonblocking(this);
  private final Attributes attributes = new Attributes(this);
  private volatile ErrorHandler errorHandler = ErrorHandler.THROW;
  private volatile String name = "";

  /**
   * A communicator over a group of which this process is a member.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "this-escape"})
  public Communicator(LocalRank local, long contextId, Group group) {
    this.group = group;
    var context = new Context(local.engine(), contextId, group.rank().orElseThrow(), group.processes());
    this.endpoint = new Endpoint(local, context, this::callErrorHandler);
    this.team = new Team(endpoint, context, null);
  }

  @Override
  @SuppressWarnings("exports")
  public final Endpoint endpoint() {
    return endpoint;
  }

  @Override
  @SuppressWarnings("exports")
  public final Collectives<Void> collectives() {
    return team.blocking();
  }

  /**
   * The state of the communicator's collectives.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public final Team team() {
    return team;
  }

  /** This process's rank, from 0 ({@code MPI_Comm_rank}). */
  public final int rank() {
    return endpoint.context().rank();
  }

  /** The number of ranks ({@code MPI_Comm_size}). */
  public final int size() {
    return group.size();
  }

  /** The ranks ({@code MPI_Comm_group}). */
  public final Group group() {
    return group;
  }

  /** The non-blocking form of each call. */
  public final Nonblocking nonblocking() {
    return nonblocking;
  }

  /** The non-blocking form of each call, in a scope whose end waits for them all. */
  public final RequestScope requests() {
    return new RequestScope(this);
  }

  /** The persistent form of each call. */
  public final Persistent persistent() {
    return new Persistent(this);
  }

  /** Values cached here ({@code MPI_Comm_set_attr} and so on). */
  public final Attributes attributes() {
    return attributes;
  }

  /** A name for messages; empty unless set ({@code MPI_Comm_get_name}). */
  public final String name() {
    return name;
  }

  /** {@code MPI_Comm_set_name}. */
  public final void setName(String name) {
    this.name = name;
  }

  @Override
  public final ErrorHandler errorHandler() {
    return errorHandler;
  }

  @Override
  public final void setErrorHandler(ErrorHandler handler) {
    errorHandler = handler;
  }

  /** Ends the whole job with that exit status ({@code MPI_Abort}). */
  public final void abort(int status) {
    abort(status, "");
  }

  @Override
  public final void abort(int status, String reason) {
    endpoint.local().abort(status, reason);
  }

  /** Frees the communicator; operations under way go on ({@code MPI_Comm_free}). It never waits. */
  @Override
  public final void close() {
    attributes.deleteAll();
    endpoint.free();
    team.close();
  }
}
