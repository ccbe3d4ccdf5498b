package org.gamelan.window;

import java.util.Objects;
import java.util.function.Consumer;
import org.gamelan.error.MpiException;
import org.gamelan.group.Group;
import org.gamelan.messaging.Ranks;
import org.gamelan.window.core.Core;

/**
 * The calls that open and end epochs, and complete accesses (MPI 5.0, section 12.5). An access is
 * allowed only inside an epoch. The standard's assertions would gain nothing here, so no call takes
 * them.
 */
public interface EpochCalls extends WindowCalls {
  /** Completes every rank's accesses, and opens an epoch on all ranks ({@code MPI_Win_fence}). */
  default void fence() {
    try (var _ = core().begin("fence", Ranks.UNDEFINED)) {
      core().fence(true);
    } catch (MpiException e) {
      throw report("fence", e);
    }
  }

  /** A fence that opens no new epoch ({@code MPI_MODE_NOSUCCEED}). */
  default void lastFence() {
    run("fence", core -> core.fence(false));
  }

  /** A {@link #fence} now, and a {@link #lastFence} when the epoch is closed. */
  default Epoch fenced() {
    fence();
    return new Epoch(this::lastFence);
  }

  /**
   * Waits for a lock on one rank's window, which takes no part ({@code MPI_Win_lock}). The locks of
   * two threads of one rank exclude each other as those of two ranks do.
   */
  default Epoch lock(LockType type, int target) {
    boolean exclusive = Objects.requireNonNull(type, "type") == LockType.EXCLUSIVE;
    run("lock", target, core -> core.locks().lock(target, exclusive));
    return new Epoch(() -> unlock(target));
  }

  /** Completes the accesses to a rank, and releases its lock ({@code MPI_Win_unlock}). */
  default void unlock(int target) {
    run("unlock", target, core -> core.locks().unlock(target));
  }

  /** Waits for a shared lock on every rank. It is not collective ({@code MPI_Win_lock_all}). */
  default Epoch lockAll() {
    run("lockAll", core -> core.locks().lockAll());
    return new Epoch(this::unlockAll);
  }

  /** Completes all accesses, and ends a {@link #lockAll} ({@code MPI_Win_unlock_all}). */
  default void unlockAll() {
    run("unlockAll", core -> core.locks().unlockAll());
  }

  /** Opens this rank's window to some origins, without waiting ({@code MPI_Win_post}). */
  default Epoch post(Group origins) {
    run("post", core -> core.handshakes().post(origins));
    return new Epoch(this::awaitOrigins);
  }

  /** Waits until every origin of the post has completed ({@code MPI_Win_wait}). */
  default void awaitOrigins() {
    run("awaitOrigins", core -> core.handshakes().await());
  }

  /** Like {@link #awaitOrigins}, but returns false where that would wait ({@code MPI_Win_test}). */
  default boolean testOrigins() {
    try {
      return core().handshakes().test();
    } catch (MpiException e) {
      throw report("testOrigins", e);
    }
  }

  /** Waits until each target has posted, and opens an epoch on them ({@code MPI_Win_start}). */
  default Epoch start(Group targets) {
    run("start", core -> core.handshakes().start(targets));
    return new Epoch(this::complete);
  }

  /** Completes the accesses since {@link #start}, and ends its epoch ({@code MPI_Win_complete}). */
  default void complete() {
    run("complete", core -> core.handshakes().complete());
  }

  /** Completes the accesses to a rank, here and there ({@code MPI_Win_flush}). */
  default void flush(int target) {
    try (var _ = core().begin("flush", target)) {
      core().flush(target, true);
    } catch (MpiException e) {
      throw report("flush", e);
    }
  }

  /** Completes the accesses to every rank, here and there ({@code MPI_Win_flush_all}). */
  default void flushAll() {
    run("flushAll", core -> core.flushAll(true));
  }

  /** Waits for the data that is being fetched from a rank ({@code MPI_Win_flush_local}). */
  default void flushLocal(int target) {
    run("flushLocal", target, core -> core.flush(target, false));
  }

  /** Waits for the data that is being fetched from any rank ({@code MPI_Win_flush_local_all}). */
  default void flushLocalAll() {
    run("flushLocalAll", core -> core.flushAll(false));
  }

  /** Orders this thread's loads and stores with other ranks' accesses ({@code MPI_Win_sync}). */
  default void sync() {
    run("sync", Core::sync);
  }

  private void run(String call, Consumer<Core> action) {
    run(call, Ranks.UNDEFINED, action);
  }

  private void run(String call, int target, Consumer<Core> action) {
    try (var _ = core().begin(call, target)) {
      action.accept(core());
    } catch (MpiException e) {
      throw report(call, e);
    }
  }
}
