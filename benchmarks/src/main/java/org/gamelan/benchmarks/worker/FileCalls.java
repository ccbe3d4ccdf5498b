package org.gamelan.benchmarks.worker;

/** The calls of the jobs on one file. Accesses are to the start of the rank's view. */
interface FileCalls extends AutoCloseable {
  /** Shows this rank a box of a row-major array of doubles. */
  void setView(long[] sizes, long[] counts, long[] starts);

  void write(Object view, boolean collective);

  void read(Object view, boolean collective);

  /** Collective: makes the file empty. */
  void empty();

  @Override
  void close();
}
