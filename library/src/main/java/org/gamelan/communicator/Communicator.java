package org.gamelan.communicator;

import java.util.Objects;
import org.gamelan.attribute.Attributes;
import org.gamelan.collective.Collectives;
import org.gamelan.collective.Team;
import org.gamelan.creation.CreationErrors;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.endpoint.Realm;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.ErrorSource;
import org.gamelan.error.MpiException;
import org.gamelan.group.Group;
import org.gamelan.group.Similarity;
import org.gamelan.info.Info;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.recovery.Survivors;
import org.jspecify.annotations.Nullable;

/**
 * A group of ranks and a private space for their messages ({@code MPI_Comm}). Thread-safe, though
 * its ranks must make their collective calls in one order. The calls are listed by chapter, in the
 * interfaces.
 */
public non-sealed class Communicator
    implements MessageCalls,
        CollectiveCalls<Void>,
        ReductionCalls,
        ArrayCalls,
        ObjectCalls,
        CreationCalls,
        RecoveryCalls,
        SpawnCalls,
        ErrorSource,
        AutoCloseable {
  private final Endpoint endpoint;
  private final Members members;
  private final boolean permanent;
  private final Nonblocking nonblocking = new Nonblocking(this);
  private final Attributes attributes = new Attributes(this);
  private volatile ErrorHandler errorHandler = ErrorHandler.THROW;
  private volatile String name = "";

  /** Kept, since a tool asks for it at every call. Races are harmless. */
  private @Nullable String description;

  private @Nullable Survivors survivors;
  private volatile Info hints = Info.NONE;

  /**
   * A communicator that a rank starts with, and that cannot be freed.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "this-escape"})
  public Communicator(LocalRank local, long contextId, Group group) {
    this(local, null, Blueprint.of(contextId, group), true);
  }

  /**
   * A communicator that a session makes from a group.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "this-escape"})
  public Communicator(Realm session, Blueprint blueprint) {
    this(session.local(), session, blueprint, false);
  }

  /**
   * A communicator made from another.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "this-escape"})
  protected Communicator(Communicator parent, Blueprint blueprint) {
    this(parent.endpoint.local(), parent.endpoint.realm(), blueprint, false);
    errorHandler = parent.errorHandler;
  }

  private Communicator(
      LocalRank local, @Nullable Realm session, Blueprint blueprint, boolean permanent) {
    this.endpoint = new Endpoint(local, blueprint.context(local.engine()), this::callErrorHandler);
    this.members = new Members(endpoint, blueprint.in(session));
    this.permanent = permanent;
    endpoint.enlist(this::nameInReports);
    if (session != null) {
      endpoint.enter(session, this::close);
    }
  }

  /**
   * A communicator of this class and topology.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  protected Communicator alike(Blueprint blueprint) {
    return Offspring.of(this, blueprint);
  }

  /**
   * A communicator of this one's single group, for the library's own use, that is revoked with it.
   * Collective.
   *
   * @hidden
   */
  public final Communicator companion() {
    return Offspring.companion(this);
  }

  /**
   * The inside of the communicator.
   *
   * @hidden
   */
  @Override
  @SuppressWarnings("exports")
  public final Members members() {
    return members;
  }

  @Override
  @SuppressWarnings("exports")
  public final Endpoint endpoint() {
    return endpoint;
  }

  @Override
  @SuppressWarnings("exports")
  public final Collectives<Void> collectives() {
    return team().blocking();
  }

  /**
   * The state of the communicator's collectives.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public final Team team() {
    return members.team();
  }

  final synchronized Survivors survivors() {
    if (survivors == null) {
      survivors = new Survivors(members);
    }
    return survivors;
  }

  /** This process's rank, from 0 ({@code MPI_Comm_rank}). */
  public final int rank() {
    return endpoint.context().rank();
  }

  /** The number of ranks ({@code MPI_Comm_size}). */
  public final int size() {
    return group().size();
  }

  /** The ranks ({@code MPI_Comm_group}). */
  public final Group group() {
    return members.group();
  }

  /**
   * Identical only to itself; congruent if the ranks are the same, in order ({@code
   * MPI_Comm_compare}).
   */
  public final Similarity compare(Communicator other) {
    return members.call("compare", all -> all.compare(other.members));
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
    this.name = Objects.requireNonNull(name, "name");
  }

  /** A copy of the hints that have been set ({@code MPI_Comm_get_info}). */
  public final Info hints() {
    return hints.duplicate();
  }

  /**
   * Adds hints, or replaces their values. None changes what is done ({@code MPI_Comm_set_info}).
   */
  public final synchronized void setHints(Info more) {
    if (more.size() > 0) {
      Info all = hints();
      more.toMap().forEach(all::set);
      hints = all;
    }
  }

  @Override
  public final ErrorHandler errorHandler() {
    return errorHandler;
  }

  @Override
  public final void setErrorHandler(ErrorHandler handler) {
    errorHandler = Objects.requireNonNull(handler, "handler");
  }

  /** Ends the whole job with that exit status ({@code MPI_Abort}). */
  public final void abort(int status) {
    abort(status, "");
  }

  @Override
  public final void abort(int status, String reason) {
    endpoint.local().abort(status, reason);
  }

  /**
   * Frees the communicator, if it is not freed yet; operations under way go on ({@code
   * MPI_Comm_free}). It is local, and never waits.
   */
  @Override
  public final void close() {
    try {
      checkMayBeFreed();
      free();
    } catch (MpiException e) {
      throw endpoint.report("close", e);
    }
  }

  final void checkMayBeFreed() {
    if (permanent) {
      throw CreationErrors.permanent(toString());
    }
  }

  final void free() {
    attributes.deleteAll();
    members.close();
  }

  @Override
  public String toString() {
    return name.isEmpty() ? "communicator of size " + size() : name;
  }

  private String nameInReports() {
    String given = name;
    if (!given.isEmpty()) {
      return given;
    }
    String known = description;
    if (known == null) {
      known = "a ".concat(toString());
      description = known;
    }
    return known;
  }
}
