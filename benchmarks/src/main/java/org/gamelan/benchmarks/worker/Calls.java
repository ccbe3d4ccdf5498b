package org.gamelan.benchmarks.worker;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The MPI calls of the jobs, on all ranks: the seam behind which an API or a dialect stands. A
 * worker loads one implementation, so the compiler binds these calls directly.
 *
 * <p>A <em>view</em> is whatever the implementation wants to be handed back as a call's buffer.
 */
interface Calls extends AutoCloseable {
  int rank();

  int size();

  /** Memory from the library. */
  MemorySegment allocate(long bytes, Arena arena);

  /** A view of consecutive bytes, from a word on. */
  Object bytes(Buffer buffer, int firstWord, int bytes);

  /** A view of evenly spaced blocks of doubles. */
  Object vector(Buffer buffer, int blocks, int blockWords, int stride);

  /** A view of {@link Particle} structs. */
  Object structs(Buffer buffer, int count);

  void send(Object view, int destination, int tag);

  void receive(Object view, int source, int tag);

  /** Makes room for requests, numbered from 0. */
  void reserveRequests(int count);

  void startSend(int request, Object view, int destination, int tag);

  void startReceive(int request, Object view, int source, int tag);

  /** Waits for all the reserved requests. */
  void awaitAll();

  /** A view of the first doubles of a buffer. */
  Object doubles(Buffer buffer, int count);

  /** A view of consecutive runs of doubles, one for each rank. */
  Object parts(Buffer buffer, long[] counts);

  /** The collectives of all ranks. */
  GroupCalls world();

  /** The collectives of a new communicator. */
  GroupCalls split(int color, int key);

  /** A window over a buffer of each rank. */
  WindowCalls window(Buffer buffer);

  /** A new temporary file of all ranks. */
  FileCalls file();

  @Override
  void close();
}
