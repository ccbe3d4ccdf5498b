package org.gamelan.window.core;

import static org.gamelan.error.ErrorClass.GROUP;
import static org.gamelan.error.ErrorClass.RMA_SYNC;
import static org.gamelan.error.ErrorClass.WIN;

import org.gamelan.error.MpiException;

/** What can be wrong with the order of the calls on a window. */
final class EpochErrors {
  static final String OPEN_POST = "a post without its wait";

  private EpochErrors() {}

  static MpiException closed() {
    return new MpiException(WIN, "the window has been freed. Use it only before it is closed.");
  }

  static MpiException noEpoch() {
    return new MpiException(
        RMA_SYNC,
        "no epoch is open on this window. Open one first, with fence, lock, lockAll or start.");
  }

  static MpiException notInEpoch(int rank) {
    return new MpiException(
        RMA_SYNC,
        "the open epoch does not include the target, rank %d. Lock that rank, or name it in the group given to start."
            .formatted(rank));
  }

  static MpiException stillOpen(String epoch) {
    return new MpiException(RMA_SYNC, "this rank has %s. End that epoch first.".formatted(epoch));
  }

  static MpiException lockedAlready(String whom) {
    return new MpiException(
        RMA_SYNC,
        "this thread has already locked %s. Unlock before locking again.".formatted(whom));
  }

  static MpiException notLocked(String lock, String open) {
    return new MpiException(
        RMA_SYNC,
        "there is no %s to end%s. Pair each unlock with one earlier lock of the same kind; closing an Epoch unlocks too."
            .formatted(lock, open.isEmpty() ? "" : ", though there is " + open));
  }

  static MpiException notOpened(String call) {
    return new MpiException(RMA_SYNC, "there is no epoch to end. Call %s first.".formatted(call));
  }

  static MpiException noLocks(int rank) {
    return new MpiException(
        RMA_SYNC,
        "rank %d made its window with the hint no_locks. Drop the hint, or use fence."
            .formatted(rank));
  }

  static MpiException stranger(int member) {
    return new MpiException(
        GROUP,
        "member %d of the group is not a rank of this window. Build the group from the window's own."
            .formatted(member));
  }

  static MpiException fenceAgainstClose() {
    return new MpiException(
        RMA_SYNC,
        "some ranks are in a fence while others close the window. Every rank must make the same number of fences; one may have left early by an exception.");
  }
}
