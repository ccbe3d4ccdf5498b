package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import org.gamelan.os.Raw;

/** Frames that are written in place, and wait for their connection to take them. */
final class Outbox {
  /** The rest is for the transport's own frames, which are never refused. */
  private static final int ROOM = Buffers.BLOCK_BYTES - 4 * WireFrame.PAYLOAD;

  final Buffers.Block block;

  private final long base;
  private int sent;
  private int end;

  Outbox(Buffers.Block block) {
    this.block = block;
    this.base = block.address();
  }

  int bytes() {
    return end - sent;
  }

  boolean hasRoomFor(int payload) {
    return end + WireFrame.bytes(payload) <= ROOM;
  }

  /** The next frame's address. */
  long frame() {
    return base + end;
  }

  void add(int label, int payload) {
    Raw.setInt(frame() + WireFrame.LENGTH, payload);
    Raw.setInt(frame() + WireFrame.LABEL, label);
    end += WireFrame.bytes(payload);
  }

  /** Writes once. Returns whether everything has gone. */
  boolean drain(WritableByteChannel channel) throws IOException {
    sent += channel.write(block.range(sent, end));
    if (sent == end) {
      clear();
    }
    return end == 0;
  }

  void clear() {
    sent = 0;
    end = 0;
  }
}
