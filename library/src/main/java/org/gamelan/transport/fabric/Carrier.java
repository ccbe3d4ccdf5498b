package org.gamelan.transport.fabric;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.os.Raw;

/**
 * The started library's {@code MPI_COMM_WORLD}, for bytes. Callers hold this object's monitor, and
 * only {@link #finish} waits. A request is the library's handle.
 */
final class Carrier {
  private static final int ANY_SOURCE = -1;
  private static final long WORLD = 0x101;
  private static final long SELF = 0x102;
  private static final long ERRORS_RETURN = 0x143;
  private static final long BYTE = 0x247;
  private static final int THREAD_SERIALIZED = 2048;
  private static final int MAX_ERROR_STRING = 512;

  final AbiLibrary library;
  final int rank;
  final int size;

  private final NativeCall isend;
  private final NativeCall issend;
  private final NativeCall irecv;
  private final NativeCall test;
  private final NativeCall testsome;
  private final NativeCall iprobe;
  private final NativeCall getCount;

  // Where the library writes its results.
  private final long number = Arena.global().allocate(Long.BYTES, Long.BYTES).address();
  private final long handle = Arena.global().allocate(Long.BYTES, Long.BYTES).address();
  private final long status = Arena.global().allocate(8 * Integer.BYTES, Long.BYTES).address();

  /** Starts the library, which joins its job. Collective. */
  Carrier(AbiLibrary library) {
    this.library = library;
    isend = library.function("MPI_Isend_c");
    issend = library.function("MPI_Issend_c");
    irecv = library.function("MPI_Irecv_c");
    test = library.function("MPI_Test");
    testsome = library.function("MPI_Testsome");
    iprobe = library.function("MPI_Iprobe");
    getCount = library.function("MPI_Get_count_c");
    NativeCall init = library.function("MPI_Init_thread");
    int code =
        Surroundings.keepingSignals(() -> init.call(0, 0, THREAD_SERIALIZED, number, 0, 0, 0, 0));
    if (code != 0) {
      throw FabricErrors.cannotStart(library.description(), code);
    } else if (Raw.getInt(number) < THREAD_SERIALIZED) {
      throw FabricErrors.oneThreadOnly(library.description());
    }
    call("MPI_Comm_set_errhandler", WORLD, ERRORS_RETURN, 0);
    call("MPI_Comm_set_errhandler", SELF, ERRORS_RETURN, 0);
    call("MPI_Comm_rank", WORLD, number, 0);
    rank = Raw.getInt(number);
    call("MPI_Comm_size", WORLD, number, 0);
    size = Raw.getInt(number);
  }

  /** An integer attribute of the world; -1 if it has none. */
  int attribute(int key) {
    NativeCall get = library.function("MPI_Comm_get_attr");
    check(get, get.call(WORLD, key, handle, number, 0, 0, 0, 0));
    return Raw.getInt(number) == 0 ? -1 : Raw.getInt(Raw.getLong(handle));
  }

  /** With {@code confirmed}, the request is done only once a receive has matched it. */
  long send(long address, long bytes, int to, int tag, boolean confirmed) {
    return start(confirmed ? issend : isend, address, bytes, to, tag);
  }

  long receive(long address, long bytes, int from, int tag) {
    return start(irecv, address, bytes, from, tag);
  }

  private long start(NativeCall function, long address, long bytes, int peer, int tag) {
    check(function, function.call(address, bytes, BYTE, peer, tag, WORLD, handle, 0));
    return Raw.getLong(handle);
  }

  long allgather(long own, long all, int bytesEach) {
    NativeCall function = library.function("MPI_Iallgather");
    check(function, function.call(own, bytesEach, BYTE, all, bytesEach, BYTE, WORLD, handle));
    return Raw.getLong(handle);
  }

  /** Whether the request is done, which frees it. */
  boolean test(long request) {
    Raw.setLong(handle, request);
    check(test, test.call(handle, number, 0));
    return Raw.getInt(number) != 0;
  }

  /** Frees the requests that are done, and returns how many indices it has written. */
  int testSome(int count, long requests, long indices) {
    check(testsome, testsome.call(count, requests, number, indices, 0, 0, 0, 0));
    return Raw.getInt(number);
  }

  /** The length of a message that no receive has matched, or -1 if there is none. */
  long probe(int tag) {
    check(iprobe, iprobe.call(ANY_SOURCE, tag, WORLD, number, status, 0, 0, 0));
    if (Raw.getInt(number) == 0) {
      return -1;
    }
    check(getCount, getCount.call(status, BYTE, number));
    return Raw.getLong(number);
  }

  /** Who sent what {@link #probe} has just found. */
  int source() {
    return Raw.getInt(status);
  }

  /** Withdraws a receive, unless it has been matched. It still has to be tested. */
  void cancel(long request) {
    Raw.setLong(handle, request);
    call("MPI_Cancel", handle, 0, 0);
  }

  void abort(int exitStatus) {
    library.function("MPI_Abort").call(WORLD, exitStatus, 0);
  }

  /** Collective. */
  void finish() {
    library.function("MPI_Finalize").call(0, 0, 0);
  }

  private void call(String name, long a, long b, long c) {
    NativeCall function = library.function(name);
    check(function, function.call(a, b, c));
  }

  private void check(NativeCall function, int code) {
    if (code != 0) {
      throw FabricErrors.failed(library.description(), function.name(), describe(code));
    }
  }

  private String describe(int code) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(MAX_ERROR_STRING);
      library.function("MPI_Error_string").call(code, text.address(), number);
      return text.getString(0);
    }
  }
}
