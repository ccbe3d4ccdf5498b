package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;
import org.gamelan.transport.wire.WireFrame;

/**
 * Bytes from a connection, shown as frames in place. A read stops short of the block's end, or at
 * the end of the frame that crosses that mark, so nothing is ever moved.
 */
final class Inbox {
  private static final int MARK = 256 * 1024;

  final Buffers.Block block;

  private final long base;
  private int start;
  private int end;

  Inbox(Buffers.Block block) {
    this.block = block;
    this.base = block.address();
  }

  boolean isEmpty() {
    return start == end;
  }

  /** The first frame's address. */
  long frame() {
    return base + start;
  }

  int payloadBytes() {
    return Raw.getInt(frame() + WireFrame.LENGTH);
  }

  boolean hasFrame() {
    return end - start >= needed() && !isGarbled();
  }

  /** Whether the first frame claims a length that none can have. */
  boolean isGarbled() {
    return end - start >= WireFrame.PAYLOAD
        && Integer.compareUnsigned(payloadBytes(), Link.LARGEST_PAYLOAD) > 0;
  }

  private int needed() {
    return end - start < WireFrame.PAYLOAD ? WireFrame.PAYLOAD : WireFrame.bytes(payloadBytes());
  }

  /** Reads once. Returns the number of bytes, or -1 at the end of the connection. */
  int fill(ReadableByteChannel channel) throws IOException {
    int read = channel.read(block.range(end, Math.max(MARK, start + needed())));
    end += Math.max(read, 0);
    return read;
  }

  void dropFrame() {
    start += needed();
    if (start == end) {
      start = 0;
      end = 0;
    }
  }
}
