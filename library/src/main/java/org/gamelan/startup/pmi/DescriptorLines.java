package org.gamelan.startup.pmi;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;

/** Lines over a socket that this process has inherited, which only the C library can reach. */
@SuppressWarnings("restricted")
final class DescriptorLines implements LineChannel {
  private static final int CHUNK_BYTES = 4096;
  private static final int EINTR = 4;
  private static final int FILE_TYPE = 0xf000;
  private static final int SOCKET = 0xc000;

  private final int descriptor;
  private final MethodHandle read = link("read");
  private final MethodHandle write = link("write");
  private final StringBuilder arrived = new StringBuilder();

  DescriptorLines(int descriptor) {
    this.descriptor = descriptor;
  }

  /** A JVM's children inherit the variable that names the socket, but not the socket. */
  static boolean isSocket(String descriptor) {
    try {
      return descriptor.matches("\\d{1,9}")
          && ((int) Files.getAttribute(Path.of("/dev/fd", descriptor), "unix:mode") & FILE_TYPE)
              == SOCKET;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public synchronized void send(String line) {
    try (var arena = Arena.ofConfined()) {
      MemorySegment rest = arena.allocateFrom(JAVA_BYTE, (line + "\n").getBytes(US_ASCII));
      while (rest.byteSize() > 0) {
        rest = rest.asSlice(transfer(write, rest, arena));
      }
    }
  }

  @Override
  public String receive() {
    try (var arena = Arena.ofConfined()) {
      MemorySegment chunk = arena.allocate(CHUNK_BYTES);
      while (arrived.indexOf("\n") < 0) {
        arrived.append(
            new String(
                chunk.asSlice(0, transfer(read, chunk, arena)).toArray(JAVA_BYTE), US_ASCII));
      }
    }
    String line = arrived.substring(0, arrived.indexOf("\n"));
    arrived.delete(0, line.length() + 1);
    return line;
  }

  /** Returns how many bytes went; none if a signal came first. */
  private long transfer(MethodHandle function, MemorySegment bytes, Arena arena) {
    var layout = Linker.Option.captureStateLayout();
    MemorySegment state = arena.allocate(layout);
    long count;
    try {
      count = (long) function.invokeExact(state, descriptor, bytes, bytes.byteSize());
    } catch (Throwable e) {
      throw new IllegalStateException("a call of the C library failed", e);
    }
    if (count > 0) {
      return count;
    }
    long errno = layout.byteOffset(MemoryLayout.PathElement.groupElement("errno"));
    if (count < 0 && state.get(JAVA_INT, errno) == EINTR) {
      return 0;
    }
    throw Halt.orphaned();
  }

  private static MethodHandle link(String name) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name),
        FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG),
        Linker.Option.captureCallState("errno"));
  }
}
