package org.gamelan.startup.pmix;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.OptionalInt;

/** The few calls of libpmix that a rank needs, and the layouts of their 64-bit structures. */
@SuppressWarnings("restricted")
final class Libpmix {
  /** The rank that stands for the whole job. */
  static final int JOB = -2;

  private static final long PROC_BYTES = 260;
  private static final long PROC_RANK = 256;
  private static final long VALUE_BYTES = 32;
  private static final long VALUE_DATA = 8;
  private static final long INFO_BYTES = 552;
  private static final long INFO_VALUE = 520;
  private static final short BOOL = 1;
  private static final short STRING = 3;
  private static final byte GLOBAL = 3;

  private final String file;
  private final SymbolLookup symbols;
  private final MemorySegment self = Arena.global().allocate(PROC_BYTES, Long.BYTES);
  private final MethodHandle get;
  private final MethodHandle free;

  Libpmix(String file) {
    this.file = file;
    try {
      symbols =
          SymbolLookup.libraryLookup(file, Arena.global())
              .or(Linker.nativeLinker().defaultLookup());
    } catch (IllegalArgumentException e) {
      throw PmixErrors.noLibrary(file);
    }
    get = function("PMIx_Get", ADDRESS, ADDRESS, ADDRESS, JAVA_LONG, ADDRESS);
    free = link("free", FunctionDescriptor.ofVoid(ADDRESS));
  }

  String version() {
    return textAt((MemorySegment) call(link("PMIx_Get_version", FunctionDescriptor.of(ADDRESS))));
  }

  void connect() {
    check(
        "PMIx_Init",
        call(function("PMIx_Init", ADDRESS, ADDRESS, JAVA_LONG), self, MemorySegment.NULL, 0L));
  }

  String namespace() {
    return self.getString(0);
  }

  int rank() {
    return self.get(JAVA_INT, PROC_RANK);
  }

  /** A number that the launcher knows about a rank or the job. */
  OptionalInt number(int rank, String key) {
    try (var arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(ADDRESS);
      if (!get(arena, rank, key, result).equals(0)) {
        return OptionalInt.empty();
      }
      MemorySegment value = result.get(ADDRESS, 0).reinterpret(VALUE_BYTES);
      int number = value.get(JAVA_INT, VALUE_DATA);
      call(free, value);
      return OptionalInt.of(number);
    }
  }

  int size() {
    return number(JOB, "pmix.job.size")
        .orElseThrow(() -> PmixErrors.failed("PMIx_Get", "no size for the job", file));
  }

  /** What a rank has put before the last fence. */
  String text(int rank, String key) {
    try (var arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(ADDRESS);
      check("PMIx_Get", get(arena, rank, key, result));
      MemorySegment value = result.get(ADDRESS, 0).reinterpret(VALUE_BYTES);
      MemorySegment characters = value.get(ADDRESS, VALUE_DATA);
      String text = textAt(characters);
      call(free, characters);
      call(free, value);
      return text;
    }
  }

  private Object get(Arena arena, int rank, String key, MemorySegment result) {
    MemorySegment process = arena.allocate(PROC_BYTES, Long.BYTES).copyFrom(self);
    process.set(JAVA_INT, PROC_RANK, rank);
    return call(get, process, arena.allocateFrom(key), MemorySegment.NULL, 0L, result);
  }

  /** Offers text to all ranks. It is not empty, and has no NUL. */
  void put(String key, String text) {
    try (var arena = Arena.ofConfined()) {
      MemorySegment value = arena.allocate(VALUE_BYTES, Long.BYTES);
      value.set(JAVA_SHORT, 0, STRING);
      value.set(ADDRESS, VALUE_DATA, arena.allocateFrom(text));
      check(
          "PMIx_Put",
          call(
              function("PMIx_Put", JAVA_BYTE, ADDRESS, ADDRESS),
              GLOBAL,
              arena.allocateFrom(key),
              value));
      check("PMIx_Commit", call(function("PMIx_Commit")));
    }
  }

  /** Waits for all ranks, and brings what they have put if asked to. */
  void fence(boolean collects) {
    try (var arena = Arena.ofConfined()) {
      MemorySegment info = arena.allocate(INFO_BYTES, Long.BYTES);
      info.setString(0, "pmix.collect");
      info.set(JAVA_SHORT, INFO_VALUE, BOOL);
      info.set(JAVA_BOOLEAN, INFO_VALUE + VALUE_DATA, collects);
      MethodHandle fence = function("PMIx_Fence", ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG);
      check("PMIx_Fence", call(fence, MemorySegment.NULL, 0L, info, 1L));
    }
  }

  void finish() {
    check(
        "PMIx_Finalize",
        call(function("PMIx_Finalize", ADDRESS, JAVA_LONG), MemorySegment.NULL, 0L));
  }

  /** Asks the launcher to end the job. The caller ends whatever the answer. */
  void abort(int status, String reason) {
    try (var arena = Arena.ofConfined()) {
      MethodHandle abort = function("PMIx_Abort", JAVA_INT, ADDRESS, ADDRESS, JAVA_LONG);
      call(abort, status, arena.allocateFrom(reason), MemorySegment.NULL, 0L);
    }
  }

  private void check(String function, Object status) {
    if (!status.equals(0)) {
      MethodHandle describe = link("PMIx_Error_string", FunctionDescriptor.of(ADDRESS, JAVA_INT));
      throw PmixErrors.failed(function, textAt((MemorySegment) call(describe, status)), file);
    }
  }

  private static String textAt(MemorySegment address) {
    return address.reinterpret(Integer.MAX_VALUE).getString(0);
  }

  private MethodHandle function(String name, MemoryLayout... parameters) {
    return link(name, FunctionDescriptor.of(JAVA_INT, parameters));
  }

  private MethodHandle link(String name, FunctionDescriptor type) {
    return Linker.nativeLinker()
        .downcallHandle(symbols.find(name).orElseThrow(() -> PmixErrors.noLibrary(file)), type);
  }

  private static Object call(MethodHandle function, Object... arguments) {
    try {
      return function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("a call of libpmix failed", e);
    }
  }
}
