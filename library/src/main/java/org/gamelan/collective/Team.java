package org.gamelan.collective;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Detail;
import org.gamelan.collective.call.Hosts;
import org.gamelan.collective.schedule.Execution;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.endpoint.Directory;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/** One rank's part in the collectives of one communicator. */
public final class Team {
  private static final long LOCAL_SALT = 0x636f6c6c_6c6f6361L;
  private static final long REMOTE_SALT = 0x636f6c6c_72656d6fL;

  /** Tags wrap round below this bit. Persistent collectives set it, since they keep their tag. */
  static final int PERSISTENT_TAG = 1 << 30;

  final Endpoint endpoint;
  final Resources resources;
  final Schedules schedules = new Schedules();
  Selection selection;

  final Audit audit;

  private final Context local;
  private final Context remote;
  private final @Nullable Hosts hosts;
  private final Blocking blocking;
  private final Executions executions = new Executions(this);
  private long[] outsiders;
  private long ordinal;

  /**
   * The collectives of a group, or between two. Their messages go in contexts derived from these.
   *
   * @param remote addresses the remote group, under an id that both groups share
   */
  public Team(Endpoint endpoint, Context local, @Nullable Context remote) {
    this.endpoint = endpoint;
    this.local = local.derive(LOCAL_SALT).reaching(Context.Reach.ALL);
    this.remote =
        remote == null ? this.local : remote.derive(REMOTE_SALT).reaching(Context.Reach.ALL);
    endpoint.local().directory().add(endpoint, this.local, Directory.Use.COLLECTIVES);
    if (remote != null) {
      endpoint.local().directory().add(endpoint, this.remote, Directory.Use.COLLECTIVES);
    }
    this.hosts = Hosts.of(local);
    this.resources = Resources.of(endpoint.local());
    this.selection = resources.selection;
    this.audit = new Audit(endpoint, this.remote);
    this.blocking = new Blocking(this, this.local);
    this.outsiders = endpoint.engine().outsiders().hold(this.local, this.remote);
  }

  /** The collectives that return when they are done. */
  public Collectives<Void> blocking() {
    return blocking;
  }

  /** The collectives that return a request, which passes through {@code started} first. */
  public Collectives<Request> nonblocking(UnaryOperator<Request> started) {
    return new Deferred<>(this) {
      @Override
      Execution take() {
        return executions.take();
      }

      @Override
      Request launch(String name, Execution execution, Schedule schedule) {
        audit.lastDeferredTag = nextTag();
        endpoint.engine().start(execution.prepare(schedule, audit.lastDeferredTag));
        return started.apply(new CollectiveRequest(endpoint, name, execution));
      }
    };
  }

  /** The collectives that are matched now, and started later in any order. */
  public Collectives<PersistentRequest> persistent() {
    return new Deferred<>(this) {
      @Override
      Execution take() {
        return newExecution(newCall(), false);
      }

      @Override
      PersistentRequest launch(String name, Execution execution, Schedule schedule) {
        int tag = nextTag() | PERSISTENT_TAG;
        Supplier<@Nullable Operation> starter =
            () -> {
              endpoint.engine().start(execution.prepare(schedule, tag));
              return execution;
            };
        return new PersistentRequest(endpoint, name, starter, Status.EMPTY);
      }
    };
  }

  /** Counts one collective call, and returns how many came before. All ranks count alike. */
  public long nextOrdinal() {
    return ordinal++;
  }

  /** For reports: a wait for a rank in a barrier that goes by other means than these. */
  public Envelope barrierWith(int rank) {
    return new Envelope(false, local.id(), rank, 0, Detail.BARRIER, 0);
  }

  /** Overrides {@link Setting#COLLECTIVES} here. All ranks must do so at the same point. */
  public void force(String algorithms) {
    selection = new Selection(algorithms);
    blocking.selectionChanged();
  }

  /** Gives back what the communicator holds. Operations under way go on. */
  public void close() {
    try {
      blocking.checkLastCall();
    } finally {
      blocking.closeBoard();
      endpoint.engine().outsiders().release(outsiders);
      outsiders = new long[0];
    }
  }

  /** Carries a schedule out as the next collective, and waits for it. */
  void run(Execution execution, Schedule schedule) {
    endpoint.engine().run(execution.prepare(schedule, nextTag()));
    MpiException failure = execution.failure();
    if (failure != null) {
      throw failure;
    }
  }

  long ordinal() {
    return ordinal;
  }

  int nextTag() {
    return (int) nextOrdinal() & (PERSISTENT_TAG - 1);
  }

  Call newCall() {
    return new Call(
        local.rank(),
        local.size(),
        remote == local ? 0 : remote.size(),
        hosts,
        resources.shortText);
  }

  Execution newExecution(Call call, boolean attended) {
    return new Execution(call, local, remote, resources.scratch, attended);
  }
}
