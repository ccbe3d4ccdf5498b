package org.gamelan.endpoint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.DatatypeErrors;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.CallSpan;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Ledger;
import org.gamelan.messaging.Ranks;
import org.gamelan.messaging.Trace;
import org.jspecify.annotations.Nullable;

/** One rank's end of a communicator: its context, the checks on addresses, and where errors go. */
public final class Endpoint implements Caller {
  private static final long HEAD_START_NANOS = 300_000_000;

  final boolean recordsLines;

  private final LocalRank local;
  private final Context context;
  private final Engine engine;
  private final Consumer<MpiException> errorHandler;
  private final Trace trace;
  private final SendBuffer ownBuffer;
  private @Nullable Realm realm;
  private @Nullable Map<List<Integer>, Long> pairings;
  private boolean freed;
  private boolean hasFailed;
  private Runnable lastCheck = () -> {};
  private volatile Supplier<String> name = () -> "";

  public Endpoint(LocalRank local, Context context, Consumer<MpiException> errorHandler) {
    this.local = local;
    this.context = context;
    this.engine = context.engine();
    this.errorHandler = errorHandler;
    this.trace = engine.trace();
    Ledger ledger = engine.ledger();
    this.recordsLines = ledger != null && ledger.recordsLines();
    this.ownBuffer = new SendBuffer(local.engine());
  }

  public LocalRank local() {
    return local;
  }

  @Override
  public Context context() {
    return context;
  }

  @Override
  public Engine engine() {
    return engine;
  }

  @Override
  public MpiException report(String call, MpiException error) {
    letTheCauseGoFirst(error);
    MpiException placed = error.isPlaced() ? error : error.in(engine().worldRank(), call);
    hasFailed = true;
    errorHandler.accept(placed);
    return placed;
  }

  /** Tells tools of a blocking call. Close the result when the call ends. */
  public CallSpan begin(CallKind kind, String call, int peer, int tag, long bytes) {
    return trace.begin(kind, call, context, peer, tag, bytes);
  }

  /** Whether a tool listens, so that calls must not take the short ways. */
  boolean isTraced() {
    return trace.isOn();
  }

  /** Whether any call has thrown. After that, what the ranks have left undone proves nothing. */
  public boolean hasFailed() {
    return hasFailed;
  }

  /** Gives a check, which may throw, for when the rank finalizes. */
  public void checkAtFinalize(Runnable check) {
    lastCheck = check;
  }

  void checkLast() {
    lastCheck.run();
  }

  /** Says that the context carries the program's own messages, and what reports call it. */
  public void enlist(Supplier<String> currentName) {
    name = currentName;
    local.directory().add(this, context, Directory.Use.MESSAGES);
  }

  /** Empty if this is the library's own, as a window's is. */
  String name() {
    return name.get();
  }

  /**
   * Holds back an error that follows from another rank's. The first to end a job is its report, and
   * that should be the one that explains.
   */
  public void letTheCauseGoFirst(MpiException error) {
    if (!error.isConsequence()) {
      return;
    }
    long start = System.nanoTime();
    while (System.nanoTime() - start < HEAD_START_NANOS && engine().stoppedBy() == null) {
      LockSupport.parkNanos(HEAD_START_NANOS / 100);
    }
  }

  /** The buffer that is, or could be, attached to this communicator alone. */
  public SendBuffer ownBuffer() {
    return ownBuffer;
  }

  SendBuffer sendBuffer() {
    if (ownBuffer.isAttached()) {
      return ownBuffer;
    }
    return realm != null && realm.buffer().isAttached() ? realm.buffer() : local.sendBuffer();
  }

  /** Makes this a session's, whose end runs that action unless this has been freed. */
  public void enter(Realm session, Runnable close) {
    realm = session;
    session.add(this, close);
  }

  /** The session that this belongs to, if any. */
  public @Nullable Realm realm() {
    return realm;
  }

  /** Refuses new calls. Operations under way go on. */
  public void free() {
    if (!freed) {
      freed = true;
      local.directory().retire(this);
      if (realm != null) {
        realm.remove(this);
      }
    }
  }

  public boolean isFreed() {
    return freed;
  }

  public void checkNotFreed() {
    if (freed) {
      throw EndpointErrors.freed();
    }
  }

  /** Refuses a null type from a user: inside, null means the buffer's own. */
  public Datatype given(@Nullable Datatype type, String call) {
    if (type == null) {
      throw report(call, DatatypeErrors.missing());
    }
    return type;
  }

  /** Whether a call may go ahead with that rank and tag, and they are nothing special. */
  boolean isAddress(int rank, int tag) {
    return !freed && tag >= 0 && rank >= 0 && rank < context.size();
  }

  /** Throws for what is neither {@code PROC_NULL} nor the address of a send, or of a receive. */
  public void checkAddress(boolean sending, int rank, int tag) {
    var _ = sending ? checkDestination(rank, tag) : checkSource(rank, tag);
  }

  /** Counts a partitioned send or receive, and returns how many had that address before it. */
  public synchronized long nextPairing(boolean sending, int rank, int tag) {
    if (pairings == null) {
      pairings = new HashMap<>();
    }
    return pairings.merge(List.of(sending ? 1 : 0, rank, tag), 1L, Long::sum) - 1;
  }

  /** Returns false for {@code PROC_NULL}, and throws for what is no address. */
  boolean checkDestination(int destination, int tag) {
    checkNotFreed();
    if (tag < 0) {
      throw EndpointErrors.badTag(tag, false);
    }
    return checkRank("destination", destination);
  }

  /** Returns false for {@code PROC_NULL}, and throws for what is neither address nor wildcard. */
  boolean checkSource(int source, int tag) {
    checkNotFreed();
    if (tag < 0 && tag != Ranks.ANY_TAG) {
      throw EndpointErrors.badTag(tag, true);
    }
    return source == Ranks.ANY_SOURCE || checkRank("source", source);
  }

  private boolean checkRank(String role, int rank) {
    if (rank >= 0 && rank < context.size()) {
      return true;
    }
    if (rank != Ranks.PROC_NULL) {
      throw EndpointErrors.badRank(role, rank, context.size());
    }
    engine().checkUsable();
    return false;
  }
}
