package org.gamelan.window;

/** Whom a lock on a rank's window keeps out. */
public enum LockType {
  /** Every other lock ({@code MPI_LOCK_EXCLUSIVE}). */
  EXCLUSIVE,
  /** Exclusive locks only ({@code MPI_LOCK_SHARED}). */
  SHARED
}
