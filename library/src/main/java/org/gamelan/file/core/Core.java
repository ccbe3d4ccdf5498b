package org.gamelan.file.core;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.MpiException;
import org.gamelan.file.FileMode;
import org.gamelan.file.FileView;
import org.gamelan.file.SeekFrom;
import org.gamelan.file.transfer.Steps;
import org.gamelan.file.transfer.Tuning;
import org.gamelan.file.view.Representations;
import org.gamelan.file.view.Tiling;
import org.gamelan.file.view.View;
import org.gamelan.info.Info;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.Engine;
import org.gamelan.request.Request;
import org.jspecify.annotations.Nullable;

/** One rank's side of an open file. Its errors are not placed, and reach no handler. */
public final class Core {
  private record Split(Form form, Request request) {}

  final Communicator team;
  final Agreement agreement;
  final Storage storage;
  final Coordination coordination;

  // Two, since a collective call may wait for ranks that wait for an independent one.
  final Lane independentLane;
  final Lane collectiveLane;

  volatile View view;
  volatile Tuning tuning;
  volatile boolean atomic;

  private final Engine engine;
  private final Transfers transfers;
  private final AtomicBoolean inCollective = new AtomicBoolean();
  private final AtomicReference<@Nullable Split> split = new AtomicReference<>();
  private volatile boolean closed;

  /** Collective. */
  Core(
      Communicator team,
      Agreement agreement,
      Storage storage,
      Tuning tuning,
      Coordination coordination) {
    this.team = team;
    this.agreement = agreement;
    this.storage = storage;
    this.tuning = tuning;
    this.coordination = coordination;
    engine = team.endpoint().engine();
    independentLane = new Lane(engine);
    collectiveLane = new Lane(engine);
    view = check(FileView.BYTES);
    transfers = new Transfers(this);
    agreement.whenDeserted(coordination::close);
    if (storage.modes.contains(FileMode.APPEND)) {
      agreement.conclude(() -> rewind(storage.file.size()));
    }
  }

  public Communicator team() {
    return team;
  }

  public Path path() {
    return storage.path;
  }

  public Set<FileMode> modes() {
    return storage.modes;
  }

  public Transfers transfers() {
    return transfers;
  }

  public View view() {
    return view;
  }

  public Info hints() {
    return Hints.describe(tuning, storage.path);
  }

  public boolean isAtomic() {
    return atomic;
  }

  public boolean isClosed() {
    return closed;
  }

  public long size() {
    if (atomic) {
      storage.refresh();
    }
    return storage.file.size();
  }

  public long position() {
    storage.checkSeekable();
    return transfers.position();
  }

  public long sharedPosition() {
    return coordination.position();
  }

  public void seek(long offset, SeekFrom from) {
    storage.checkSeekable();
    transfers.seek(current -> sought(offset, from, current));
  }

  public void seekShared(long offset, SeekFrom from) {
    settle(
        "seekShared",
        storage::checkSeekable,
        "the offset",
        offset,
        String.valueOf(from).hashCode());
    agreement.concludeOnFirst(
        () -> coordination.seek(sought(offset, from, coordination.position())));
  }

  private long sought(long offset, @Nullable SeekFrom from, long current) {
    if (from == null) {
      throw FileErrors.missing("origin of the seek");
    }
    long origin =
        switch (from) {
          case START -> 0;
          case CURRENT -> current;
          case END -> view.endOffset(size());
        };
    // An origin is small enough that a sum which overflows is negative, and so refused.
    view.position(origin + offset);
    return origin + offset;
  }

  public void setView(FileView wanted, Info hints) {
    awaitLanes();
    // The shared pointer is where all ranks have left it only once they have all come.
    long current = 0;
    if (storage.isSequential()) {
      agreement.meet("setView", null);
      current = coordination.position();
    }
    long offset = current;
    var next = new View[] {view};
    var tuned = new Tuning[] {tuning};
    MpiException failure =
        Steps.failureOf(
            () -> {
              next[0] = check(placed(wanted, offset));
              tuned[0] = Hints.change(tuning, hints, team.size());
            });
    String representation = next[0].describe().representation().toLowerCase(Locale.ROOT);
    Agreement.Cards cards =
        agreement.meet(
            "setView", failure, representation.hashCode(), next[0].unit(), Hints.code(tuned[0]));
    cards.requireSame(0, "the representation");
    cards.requireSame(1, "the size of the etype");
    cards.requireSame(2, "the hints");
    view = next[0];
    tuning = tuned[0];
    agreement.conclude(() -> rewind(0));
  }

  private FileView placed(@Nullable FileView wanted, long sharedOffset) {
    if (wanted == null) {
      throw FileErrors.missing("view");
    } else if (storage.isSequential() != (wanted.displacement() == FileView.CURRENT)) {
      throw FileErrors.wrongDisplacement(storage.path, storage.isSequential());
    } else if (!storage.isSequential()) {
      return wanted;
    }
    return new FileView(
        view.byteOffset(sharedOffset), wanted.etype(), wanted.filetype(), wanted.representation());
  }

  private View check(FileView wanted) {
    return new View(wanted, Representations.of(team.endpoint().local()), engine.checks());
  }

  private void rewind(long offset) {
    transfers.seek(_ -> offset);
    if (team.rank() == 0) {
      coordination.seek(offset);
    }
  }

  public void setHints(Info hints) {
    awaitLanes();
    var tuned = new Tuning[] {tuning};
    MpiException failure =
        Steps.failureOf(() -> tuned[0] = Hints.change(tuning, hints, team.size()));
    agreement.meet("setHints", failure, Hints.code(tuned[0])).requireSame(0, "the hints");
    tuning = tuned[0];
  }

  public void setAtomic(boolean wanted) {
    settle("setAtomic", () -> {}, "the flag", wanted ? 1 : 0, 0);
    if (wanted) {
      coordination.prepareLock();
    }
    atomic = wanted;
    agreement.conclude(() -> {});
  }

  public void setSize(long bytes) {
    resize("setSize", bytes, () -> storage.file.setSize(bytes));
  }

  public void preallocate(long bytes) {
    resize("preallocate", bytes, () -> storage.preallocate(bytes));
  }

  private void resize(String call, long bytes, Runnable change) {
    Runnable checks =
        () -> {
          storage.checkAllows(true);
          storage.checkSeekable();
          if (bytes < 0 || bytes > Tiling.LARGEST) {
            throw FileErrors.badSize(bytes);
          }
        };
    settle(call, checks, "the size", bytes, 0);
    agreement.concludeOnFirst(
        () -> {
          change.run();
          storage.changed();
        });
    storage.refresh();
  }

  public void sync() {
    settle("sync", storage::flush, "", 0, 0);
    storage.refresh();
  }

  /**
   * Ends this rank's non-blocking calls, takes a step, and meets ranks that give the same values.
   */
  private void settle(String call, Runnable step, String what, long value, long other) {
    awaitLanes();
    Agreement.Cards cards = agreement.meet(call, Steps.failureOf(step), value, other);
    cards.requireSame(0, what);
    cards.requireSame(1, what);
  }

  private void awaitLanes() {
    independentLane.awaitIdle();
    collectiveLane.awaitIdle();
  }

  /** Makes a blocking collective call, after the non-blocking ones that were started before it. */
  public <T extends @Nullable Object> T collectively(Supplier<T> call) {
    checkNoSplit();
    if (!inCollective.compareAndSet(false, true)) {
      throw FileErrors.concurrent(storage.path);
    }
    try {
      collectiveLane.awaitIdle();
      return call.get();
    } finally {
      inCollective.set(false);
    }
  }

  public void begin(Caller caller, Form form, long offset, @Nullable Object buffer) {
    split.set(new Split(form, transfers.start(caller, form, offset, buffer)));
  }

  /** The request of the split collective, which is thereby no longer the file's. */
  public Request end() {
    if (split.get() != null) {
      // Unlike a request's wait, this one is not ended by an interrupt.
      collectiveLane.awaitIdle();
    }
    Split begun = split.getAndSet(null);
    if (begun == null) {
      throw FileErrors.noSplit(storage.path);
    }
    return begun.request();
  }

  void checkNoSplit() {
    Split begun = split.get();
    if (begun != null) {
      throw FileErrors.splitActive(storage.path, begun.form().call());
    }
  }

  public void checkOpen() {
    if (closed) {
      throw FileErrors.closed(storage.path);
    }
    engine.checkUsable();
  }

  /** The file is closed afterwards, whatever this throws. */
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      awaitLanes();
      finish(Steps.failureOf(storage::close));
    } finally {
      independentLane.close();
      collectiveLane.close();
      storage.file.close();
      if (engine.stoppedBy() == null) {
        coordination.abandon();
        team.close();
      }
    }
  }

  /** Tells the ranks that are still there how this one's flush went. */
  private void finish(@Nullable MpiException unflushed) {
    boolean deletes = storage.modes.contains(FileMode.DELETE_ON_CLOSE) && team.rank() == 0;
    Runnable deletion = deletes ? () -> Storage.delete(storage.path) : () -> {};
    MpiException apart =
        agreement.isDeserted()
            ? null
            : Steps.failureOf(() -> agreement.meet(Agreement.CLOSE, null));
    if (apart != null || agreement.isDeserted()) {
      MpiException undeleted = Steps.failureOf(deletion);
      Steps.throwFirst(unflushed, apart, undeleted);
      return;
    }
    Steps.throwFirst(
        Steps.failureOf(() -> agreement.conclude(() -> Steps.throwFirst(unflushed))),
        storage.modes.contains(FileMode.DELETE_ON_CLOSE)
            ? Steps.failureOf(() -> agreement.conclude(deletion))
            : null,
        Steps.failureOf(coordination::close));
  }
}
