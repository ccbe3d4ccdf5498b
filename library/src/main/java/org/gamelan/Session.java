package org.gamelan;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.gamelan.communicator.BufferedSends;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.creation.FromGroups;
import org.gamelan.creation.ProcessSet;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.Realm;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.ErrorSource;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.group.Group;
import org.gamelan.info.Info;
import org.gamelan.messaging.Context;
import org.gamelan.startup.Residence;
import org.gamelan.startup.Startup;

/**
 * A use of MPI that needs no {@link Mpi#start}, and shares no communicator with any other (MPI 5.0,
 * section 11.3). A process can have several at once or in turn, beside an {@code Mpi} or without
 * one. Thread-safe.
 *
 * {@snippet :
 * try (var session = Session.start()) {
 *   var all = session.createCommunicator(Session.WORLD, "org.example.solver");
 *   IO.println("rank " + all.rank() + " of " + all.size());
 * }
 * }
 */
public final class Session implements LocalCalls, ErrorSource, AutoCloseable {
  /** The process set of all ranks of the job. */
  public static final String WORLD = "mpi://WORLD";

  /** The process set of this rank alone. */
  public static final String SELF = "mpi://SELF";

  private static final String CREATE = "createCommunicator";
  private static final String BRIDGE = "createIntercommunicator";

  private final Residence residence;
  private final Realm realm;
  private final Endpoint endpoint;
  private final Group job;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile ErrorHandler errorHandler = ErrorHandler.THROW;

  private Session(Residence residence) {
    this.residence = residence;
    Startup rank = residence.rank();
    realm = new Realm(rank.local());
    job = rank.world().group().in(realm);
    // Errors need a context, though no message travels in this one.
    Context unused = new Context(rank.local().engine(), 0, 0, new long[] {job.self()});
    endpoint = new Endpoint(rank.local(), unused, this::callErrorHandler);
  }

  /**
   * Starts a session ({@code MPI_Session_init}). It is local, unless it is the first use of MPI in
   * a launcher's process: that waits until every rank has started a session or an {@code Mpi}.
   * Inside {@link Mpi#run}, it belongs to the rank whose thread, or whose thread's offspring,
   * calls.
   */
  public static Session start() {
    return new Session(Residence.openSession(Mpi::join));
  }

  /** What the session offers ({@code MPI_Session_get_info}). */
  public Info hints() {
    return call(
        "hints",
        () ->
            Info.of(
                "thread_level",
                "MPI_THREAD_" + threadLevel(),
                "mpi_memory_alloc_kinds",
                "mpi,system"));
  }

  /**
   * The names of this rank's sets ({@code MPI_Session_get_num_psets}, {@code
   * MPI_Session_get_nth_pset}).
   */
  public List<String> processSets() {
    return call("processSets", () -> Stream.of(ProcessSet.values()).map(ProcessSet::uri).toList());
  }

  /** What is known of a set: {@code mpi_size} is its size ({@code MPI_Session_get_pset_info}). */
  public Info describe(String processSet) {
    return Info.of("mpi_size", Integer.toString(group(processSet).size()));
  }

  /** The members of a set ({@code MPI_Group_from_session_pset}). */
  public Group group(String processSet) {
    return call(
        "group",
        () ->
            switch (ProcessSet.named(processSet)
                .orElseThrow(() -> SessionErrors.noSuchSet(processSet, processSets()))) {
              case WORLD -> job;
              case SELF -> job.include(job.rankOf(job.self()));
            });
  }

  /** A communicator of a whole process set; see {@link #createCommunicator(Group, String)}. */
  public Communicator createCommunicator(String processSet, String tag) {
    return createCommunicator(group(processSet), tag).orElseThrow();
  }

  /**
   * A communicator with the session's error handler. Only the group's members need call this; any
   * other rank gets nothing, at once ({@code MPI_Comm_create_from_group}).
   *
   * @param tag the same at all members, and different for calls that could overlap; a library uses
   *     its own name in it
   */
  public Optional<Communicator> createCommunicator(Group group, String tag) {
    return collective(
        CREATE,
        () -> {
          Optional<Communicator> made = create(group, tag, FromGroups.Purpose.COMMUNICATOR);
          made.ifPresent(communicator -> communicator.setErrorHandler(errorHandler));
          return made;
        });
  }

  /**
   * Joins two disjoint groups; the members of both call it with one tag. The remote group and its
   * leader count only at the local leader ({@code MPI_Intercomm_create_from_groups}).
   */
  public Intercommunicator createIntercommunicator(
      Group local, int leader, Group remote, int remoteLeader, String tag) {
    return collective(
        BRIDGE,
        () -> {
          try (var half =
              create(local, tag, FromGroups.Purpose.HALF_OF_BRIDGE)
                  .orElseThrow(SessionErrors::notAMember)) {
            var both = Intercommunicator.toGroup(half, leader, remote, remoteLeader, tag);
            both.setErrorHandler(errorHandler);
            return both;
          }
        });
  }

  private Optional<Communicator> create(Group group, String tag, FromGroups.Purpose purpose) {
    Objects.requireNonNull(tag, "tag");
    job.checkSameSession(group);
    return group.rank().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Communicator(realm, FromGroups.create(realm.local(), group, tag, purpose)));
  }

  /**
   * The room for buffered sends on the session's communicators that have none of their own ({@code
   * MPI_Session_attach_buffer} and so on).
   */
  public BufferedSends bufferedSends() {
    return call("bufferedSends", () -> new BufferedSends(endpoint, realm.buffer()));
  }

  @Override
  @SuppressWarnings("exports")
  public Endpoint endpoint() {
    return call("session", () -> endpoint);
  }

  @Override
  public ErrorHandler errorHandler() {
    return errorHandler;
  }

  @Override
  public void setErrorHandler(ErrorHandler handler) {
    errorHandler = Objects.requireNonNull(handler, "handler");
  }

  @Override
  public void abort(int status, String reason) {
    realm.local().abort(status, reason);
  }

  /**
   * Ends the session, and frees its communicators; what they have sent still arrives. It waits for
   * no other rank. A second call does nothing ({@code MPI_Session_finalize}).
   */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      try {
        realm.close();
      } finally {
        leave();
      }
    }
  }

  private void leave() {
    try {
      residence.closeSession();
    } catch (MpiException e) {
      throw endpoint.report("close", e);
    }
  }

  private <T> T collective(String name, Supplier<T> steps) {
    try (var _ = endpoint.engine().trace().begin(CallKind.COLLECTIVE, name, null)) {
      return call(name, steps);
    }
  }

  private <T> T call(String name, Supplier<T> steps) {
    try {
      if (closed.get()) {
        throw SessionErrors.closed();
      }
      return steps.get();
    } catch (MpiException e) {
      throw endpoint.report(name, e);
    }
  }
}
