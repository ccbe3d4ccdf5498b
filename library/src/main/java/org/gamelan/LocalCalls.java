package org.gamelan;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.ErrorCodes;
import org.gamelan.error.MpiException;
import org.gamelan.memory.SharedHeap;
import org.gamelan.request.GeneralizedRequest;

/** The calls that need no communicator, which an {@link Mpi} and a {@link Session} both offer. */
public sealed interface LocalCalls permits Mpi, Session {
  /**
   * Where the errors of these calls go.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  Endpoint endpoint();

  /**
   * Zeroed memory that the other ranks of this host can reach, so that long messages from and to it
   * are copied once ({@code MPI_Alloc_mem}). It is freed when it becomes unreachable.
   */
  default MemorySegment allocate(long bytes) {
    return allocate(bytes, Arena.ofAuto());
  }

  /** Like {@link #allocate(long)}, and closing the arena frees it ({@code MPI_Free_mem}). */
  default MemorySegment allocate(long bytes, Arena arena) {
    try {
      SharedHeap heap = endpoint().engine().heap();
      MemorySegment memory = heap.allocate(bytes, arena);
      if (arena.equals(Arena.global())) {
        heap.keepForEver();
      }
      return memory;
    } catch (MpiException e) {
      throw endpoint().report("allocate", e);
    }
  }

  /** A request for work that the program does itself ({@code MPI_Grequest_start}). */
  default GeneralizedRequest startRequest(GeneralizedRequest.Work work) {
    try {
      return new GeneralizedRequest(endpoint(), work);
    } catch (MpiException e) {
      throw endpoint().report("startRequest", e);
    }
  }

  /** The error classes and codes that have been added at this rank. */
  default ErrorCodes errorCodes() {
    return endpoint().local().shared(ErrorCodes.class, ErrorCodes::new);
  }

  /**
   * Tells the tools that listen how much to record: 0 for nothing, 1 for the usual, and 2 to write
   * out what they hold ({@code MPI_Pcontrol}).
   */
  default void setProfilingLevel(int level) {
    endpoint().engine().trace().profilingLevel(level);
  }

  /** Any thread may make any call at any time ({@code MPI_Query_thread}). */
  default ThreadLevel threadLevel() {
    return ThreadLevel.MULTIPLE;
  }
}
