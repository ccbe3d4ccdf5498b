package org.gamelan.endpoint;

import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.gamelan.messaging.Engine;
import org.jspecify.annotations.Nullable;

/** What all the communicators of one rank share. */
public final class LocalRank {
  private static final int MOST_WARNINGS = 16;

  private final Engine engine;
  private final long jobId;
  private final ObjIntConsumer<String> aborter;
  private final SendBuffer sendBuffer;
  private final Directory directory = new Directory();
  private final Set<String> warnings = ConcurrentHashMap.newKeySet();
  private final Statuses statuses = new Statuses();
  private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();
  private final Queue<Consumer<Boolean>> endings = new ConcurrentLinkedQueue<>();
  private final AtomicLong serials = new AtomicLong();
  private volatile @Nullable Object owner;

  /** Usually one thread makes all calls, and this saves it the lookup. Races are harmless. */
  private @Nullable Scratch lastScratch;

  @SuppressWarnings("ThreadLocalUsage") // One for each rank: ranks may share a thread's process.
  private final ThreadLocal<@Nullable Scratch> scratch = new ThreadLocal<>();

  /** A rank whose job ends when {@code aborter} is given a reason and an exit status. */
  public LocalRank(Engine engine, long jobId, ObjIntConsumer<String> aborter) {
    this.engine = engine;
    this.jobId = jobId;
    this.aborter = aborter;
    this.sendBuffer = new SendBuffer(engine);
  }

  public Engine engine() {
    return engine;
  }

  /** The same on all ranks of the job, and different in every other. */
  public long jobId() {
    return jobId;
  }

  /** Keeps a warning for when the rank finalizes. The deed completes "rank R ...". */
  public void warn(String deed) {
    if (engine.checks() && warnings.size() < MOST_WARNINGS) {
      warnings.add(deed);
    }
  }

  public Set<String> warnings() {
    return Set.copyOf(warnings);
  }

  public Directory directory() {
    return directory;
  }

  /** Serves buffered sends on communicators that have no buffer of their own. */
  public SendBuffer sendBuffer() {
    return sendBuffer;
  }

  /** This rank's one object of a class of a higher package, made on first use. */
  public <T> T shared(Class<T> type, Supplier<T> maker) {
    Object known = shared.get(type);
    if (known != null) {
      return type.cast(known);
    }
    // A maker may ask for other shared objects, which computeIfAbsent does not allow.
    synchronized (shared) {
      if (!shared.containsKey(type)) {
        shared.put(type, maker.get());
      }
      return type.cast(shared.get(type));
    }
  }

  /** Gives the object that {@link #provided} returns. */
  public <T> void provide(Class<T> type, T object) {
    shared.put(type, object);
  }

  /** An object that a higher package gave this rank at its start. */
  public <T> T provided(Class<T> type) {
    return type.cast(Objects.requireNonNull(shared.get(type)));
  }

  /** Gives an action for when the rank has left its job. It is told whether the job has failed. */
  public void atEnd(Consumer<Boolean> action) {
    endings.add(action);
  }

  /** Runs the actions of {@link #atEnd}, oldest first, even if some throw. */
  public void end(boolean hasFailed) {
    Consumer<Boolean> action = endings.poll();
    if (action != null) {
      try {
        action.accept(hasFailed);
      } finally {
        end(hasFailed);
      }
    }
  }

  /** A number that this rank has not been given before. */
  public long nextSerial() {
    return serials.incrementAndGet();
  }

  public void abort(int status, String reason) {
    aborter.accept(reason, status);
  }

  /** The object through which the user started this rank. */
  public @Nullable Object owner() {
    return owner;
  }

  public void setOwner(Object owner) {
    this.owner = owner;
  }

  Statuses statuses() {
    return statuses;
  }

  /** This thread's operations for blocking calls. Close it when the call ends. */
  Scratch borrowScratch() {
    return scratch().borrow();
  }

  Scratch scratch() {
    Scratch last = lastScratch;
    return last != null && last.thread == Thread.currentThread() ? last : lookUpScratch();
  }

  private Scratch lookUpScratch() {
    Scratch own = scratch.get();
    if (own == null) {
      own = new Scratch();
      scratch.set(own);
    }
    lastScratch = own;

    return own;
  }
}
