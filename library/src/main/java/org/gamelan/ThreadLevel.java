package org.gamelan;

/** How far the threads of a rank may call MPI. Gamelan always gives {@link #MULTIPLE}. */
public enum ThreadLevel {
  SINGLE,
  FUNNELED,
  SERIALIZED,
  MULTIPLE
}
