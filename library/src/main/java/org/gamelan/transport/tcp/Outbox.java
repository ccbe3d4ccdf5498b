package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.GatheringByteChannel;
import java.nio.channels.WritableByteChannel;
import org.gamelan.transport.Link;
import org.gamelan.transport.wire.WireFrame;

/** Frames that are written in place, and wait for their connection to take them. */
final class Outbox {
  /** The rest is for the transport's own frames, which are never refused. */
  private static final int ROOM = Buffers.BLOCK_BYTES - 4 * WireFrame.PAYLOAD;

  private static final int PIECE = Link.LARGEST_PAYLOAD;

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
    WireFrame.stamp(frame(), label, payload);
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

  /**
   * Writes frames once, with their payloads straight from the memory. The box must be empty. A
   * frame that the connection does not take whole stays in it.
   *
   * @return how many frames have gone or stay
   */
  int drainFrom(
      ByteBuffer memory, long word, int label, int lastLabel, GatheringByteChannel channel)
      throws IOException {
    int frames = Math.ceilDiv(memory.remaining(), PIECE);
    int lastBytes = memory.remaining() - (frames - 1) * PIECE;
    WireFrame.describe(base, word, label, PIECE);
    WireFrame.describe(base + WireFrame.PAYLOAD, word, lastLabel, lastBytes);
    var parts = new ByteBuffer[2 * frames + 1];
    for (int i = 0; i < frames; i++) {
      boolean last = i == frames - 1;
      parts[2 * i] = block.all().slice(last ? WireFrame.PAYLOAD : 0, WireFrame.PAYLOAD);
      parts[2 * i + 1] = memory.slice(i * PIECE, last ? lastBytes : PIECE);
    }
    int padding = WireFrame.bytes(lastBytes) - WireFrame.PAYLOAD - lastBytes;
    parts[2 * frames] = block.all().slice(0, padding);
    long written = channel.write(parts);
    int torn = (int) Math.min(written / WireFrame.bytes(PIECE), frames - 1);
    ByteBuffer payload = parts[2 * torn + 1];
    sent = (int) (written - (long) torn * WireFrame.bytes(PIECE));
    end = WireFrame.bytes(payload.limit());
    if (sent == end) {
      clear();
    } else {
      WireFrame.describe(base, word, torn == frames - 1 ? lastLabel : label, payload.limit());
      block.range(WireFrame.PAYLOAD, end).put(payload.rewind());
    }
    return torn + 1;
  }

  void clear() {
    sent = 0;
    end = 0;
  }
}
