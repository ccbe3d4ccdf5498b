package org.gamelan.benchmarks.worker;

/** The one-sided calls of the jobs. Accesses are to the start of the target's window. */
interface WindowCalls extends AutoCloseable {
  void lockAll();

  void unlockAll();

  void fence();

  void flush(int target);

  void put(Object view, int target);

  void get(Object view, int target);

  /** Adds a view of doubles. */
  void add(Object view, int target);

  /** Adds 1 to a long, and returns what it held, once that is known. */
  long increment(int target);

  /** Makes the type for {@link #putColumn}: so many doubles, {@code stride} words apart. */
  void defineColumn(int rows, int stride);

  void putColumn(Object view, int target);

  @Override
  void close();
}
