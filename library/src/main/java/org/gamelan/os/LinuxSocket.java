package org.gamelan.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.gamelan.os.Libc.syscall;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.os.Libc.Platform;

/**
 * A Unix socket through system calls. The JDK's first one searches the class path for providers and
 * sets up the security framework, which would be a third of a rank's start-up.
 *
 * <p>Linking a call that reports errno is slow too, so {@code ppoll} says what a failure means.
 */
final class LinuxSocket implements StreamSocket {
  private static final short AF_UNIX = 1;
  private static final long SOCK_STREAM_CLOEXEC = 0x80001;
  private static final long MSG_DONTWAIT_NOSIGNAL = 0x4040;
  private static final short POLLIN = 1;
  private static final int LONGEST_PATH = 108;
  private static final int CHUNK_BYTES = 8192;

  private final long descriptor;
  private final Side reading = new Side();
  private final Side writing = new Side();
  private final Side waiting = new Side();

  /** The memory that one thread's calls point to. */
  private static final class Side {
    final long timeout = Arena.global().allocate(24 + CHUNK_BYTES, Long.BYTES).address();
    final long request = timeout + 16;
    final long chunk = request + 8;
  }

  LinuxSocket(String path) throws IOException {
    byte[] name = Libc.cString(path);
    if (name.length > LONGEST_PATH) {
      throw new IOException("the path " + path + " is too long for a socket");
    }
    descriptor = syscall(Platform.SOCKET, AF_UNIX, SOCK_STREAM_CLOEXEC, 0);
    if (descriptor < 0) {
      throw new IOException("cannot make a socket");
    }
    long address = writing.chunk;
    Raw.setShort(address, AF_UNIX);
    MemorySegment.copy(name, 0, Raw.ALL, JAVA_BYTE, address + Short.BYTES, name.length);
    if (syscall(Platform.CONNECT, descriptor, address, Short.BYTES + name.length) != 0) {
      syscall(Platform.CLOSE, descriptor, 0, 0);
      throw new IOException("cannot connect to " + path);
    }
  }

  @Override
  public int read(byte[] into) {
    if (!poll(reading, POLLIN, 0)) {
      return 0;
    }
    int count = move(Platform.RECVFROM, reading, Math.min(into.length, CHUNK_BYTES));
    if (count <= 0) {
      return -1;
    }
    MemorySegment.copy(Raw.ALL, JAVA_BYTE, reading.chunk, into, 0, count);
    return count;
  }

  @Override
  public int write(byte[] from, int offset) throws IOException {
    int wanted = Math.min(from.length - offset, CHUNK_BYTES);
    MemorySegment.copy(from, offset, Raw.ALL, JAVA_BYTE, writing.chunk, wanted);
    int count = move(Platform.SENDTO, writing, wanted);
    if (count < 0 && poll(writing, 0, 0)) {
      throw new IOException("the other end has closed the socket");
    }
    return Math.max(0, count);
  }

  @Override
  public void awaitInput(int millis) {
    poll(waiting, POLLIN, millis);
  }

  private int move(long call, Side side, int bytes) {
    return (int) syscall(call, descriptor, side.chunk, bytes, MSG_DONTWAIT_NOSIGNAL, 0, 0);
  }

  /** Whether one of the events happens within that time, or the connection ends. */
  private boolean poll(Side side, int events, int millis) {
    Raw.setLong(side.timeout, millis / 1000);
    Raw.setLong(side.timeout + Long.BYTES, millis % 1000 * 1_000_000L);
    // A pollfd is the descriptor, the events asked for and those found: 32, 16 and 16 bits.
    Raw.setLong(side.request, descriptor | (long) events << Integer.SIZE);
    return syscall(Platform.PPOLL, side.request, 1, side.timeout) > 0;
  }
}
