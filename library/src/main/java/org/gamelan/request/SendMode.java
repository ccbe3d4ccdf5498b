package org.gamelan.request;

/** When a send counts as done. */
public enum SendMode {
  /** Once the buffer may be reused; up to 128 KiB, that needs no receive ({@code MPI_Send}). */
  STANDARD,

  /** At once: the data is copied ({@code MPI_Bsend}). */
  BUFFERED,

  /** Once a receive has matched it ({@code MPI_Ssend}). */
  SYNCHRONOUS,

  /** As a standard send; the caller promises that the receive is posted ({@code MPI_Rsend}). */
  READY
}
