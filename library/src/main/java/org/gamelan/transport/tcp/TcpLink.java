package org.gamelan.transport.tcp;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import org.gamelan.os.Raw;
import org.gamelan.os.Scopes;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.gamelan.transport.wire.WireFrame;
import org.gamelan.transport.wire.WireLink;
import org.jspecify.annotations.Nullable;

/**
 * Frames to and from one process, over a connection that is made when the first one is written. A
 * frame goes at once, unless it is one of a burst or the connection is full: then many go in one
 * write, at the next poll.
 */
final class TcpLink extends WireLink {
  /** The sender is finalizing: from now on, the end of the connection means just that. */
  private static final int LEAVING = WireFrame.OWN_LABELS;

  /** Everything up to the {@link #LEAVING} has been read. */
  private static final int NOTED = LEAVING + 1;

  /** The sender writes no more on this connection. The other end answers in kind. */
  private static final int HANG_UP = LEAVING + 2;

  /** Frames that follow each other as closely as this are a burst, from the third on. */
  private static final long BURST_GAP_NANOS = 3000;

  private static final int FRAMES_BEFORE_BURST = 2;

  /** Each write costs as much as some 50 KiB do, and more would leave the cache. */
  private static final int WORTH_A_WRITE = 512 * 1024;

  /** The same for short frames, which the reader takes longer over. */
  private static final int WORTH_A_BURST = 32 * 1024;

  private static final int MOST_IN_PLACE = 64 * LARGEST_PAYLOAD;

  private final TcpNetwork network;

  /** The first is in use. Another can arrive while that one is being hung up. */
  private final ArrayDeque<SocketChannel> channels = new ArrayDeque<>(2);

  private @Nullable SocketChannel channel;
  private @Nullable Inbox inbox;
  private @Nullable Outbox outbox;
  private int granted;
  private long lastPublished;
  private int closeFrames;
  private boolean full;
  private boolean hungUpHere;
  private boolean hungUpThere;
  private boolean awaitsNoted;
  private boolean peerIsLeaving;
  private boolean lost;
  private boolean refused;

  /** Whether the connection is worth reading, where a selector says so. */
  boolean readable;

  boolean listedAsUnsent;

  /**
   * For the {@link SocketLookout}: bytes have been read, and may hold a frame that nobody has seen.
   */
  volatile boolean hasUnread;

  /** For the {@link SocketLookout}. */
  volatile boolean hasUnsent;

  TcpLink(TcpNetwork network, long process, Doorbell doorbell) {
    super(process, doorbell);
    this.network = network;
  }

  @Override
  public int reserve(int wanted) {
    Outbox out = outbox();
    granted = Math.min(wanted, Link.LARGEST_PAYLOAD);
    if (hungUpHere || lost || !(out.hasRoomFor(granted) || flush())) {
      return -1;
    }
    outgoing = outbox().frame();
    return granted;
  }

  private Outbox outbox() {
    if (outbox == null) {
      outbox = new Outbox(network.buffers.take());
    }
    return outbox;
  }

  @Override
  public void publish(int label) {
    boolean isClose = System.nanoTime() - lastPublished < BURST_GAP_NANOS;
    closeFrames = isClose ? Math.min(closeFrames + 1, FRAMES_BEFORE_BURST) : 0;
    add(label, closeFrames == FRAMES_BEFORE_BURST ? WORTH_A_BURST : 0);
    lastPublished = System.nanoTime();
  }

  @Override
  public void publishWithMore(int label) {
    add(label, WORTH_A_WRITE);
  }

  @Override
  public long publishFrom(MemorySegment memory, long word, int label, int lastLabel) {
    // The kernel's fault in a truncated file would pass for the connection's.
    if (channel == null || hungUpHere || memory.isMapped() || !Scopes.staysAlive(memory)) {
      return -1;
    } else if (!flush()) {
      return 0;
    }
    long bytes = Math.min(memory.byteSize(), MOST_IN_PLACE);
    int ending = bytes == memory.byteSize() ? lastLabel : label;
    Outbox out = outbox();
    try {
      int frames =
          out.drainFrom(memory.asSlice(0, bytes).asByteBuffer(), word, label, ending, channel);
      framesOut += frames;
      full = out.bytes() > 0;
      if (full) {
        leaveUnsent();
      }
      return Math.min(bytes, (long) frames * LARGEST_PAYLOAD);
    } catch (IOException nothingWent) {
      return -1;
    }
  }

  @Override
  public int framesPerTurn() {
    return WORTH_A_WRITE / LARGEST_PAYLOAD;
  }

  private void add(int label, int mayWaitBelow) {
    framesOut++;
    Outbox out = outbox();
    out.add(label, granted);
    if (full || out.bytes() < mayWaitBelow) {
      leaveUnsent();
    } else {
      flush();
    }
  }

  /** Writes what the connection takes now. Returns whether that was all. */
  boolean flush() {
    Outbox out = outbox;
    if (out == null || out.bytes() == 0) {
      return true;
    } else if (doorbell.isClosed() || lost) {
      out.clear();
    } else if (channel == null) {
      network.switchboard.connect(process);
    } else {
      try {
        out.drain(channel);
      } catch (IOException e) {
        // Reading finds out why, once it has all that came before.
        out.clear();
        readable = true;
      }
    }
    full = out.bytes() > 0;
    if (full) {
      leaveUnsent();
      return false;
    } else if (hasUnsent) {
      hasUnsent = false;
    }
    if (hungUpHere && hungUpThere) {
      disconnect();
    }
    return true;
  }

  private void leaveUnsent() {
    if (!hasUnsent) {
      hasUnsent = true;
      network.noteUnsent(this);
    }
  }

  @Override
  public int peek() {
    for (Inbox in = inbox; in != null && (in.hasFrame() || fill(in)); in = inbox) {
      incoming = in.frame();
      int label = Raw.getInt(incoming + WireFrame.LABEL);
      if (label < WireFrame.OWN_LABELS) {
        return label;
      }
      drop(in);
      obey(label);
    }
    return -1;
  }

  /** Returns whether a whole frame is there now. */
  private boolean fill(Inbox in) {
    network.sendHeld();
    if (in != inbox) {
      return false;
    }
    while (!in.hasFrame()) {
      if (in.isGarbled()) {
        throw TcpErrors.garbled(network.switchboard.describe(process));
      } else if (!read(in)) {
        if (hasUnread) {
          hasUnread = false;
        }
        return false;
      }
    }
    if (!hasUnread) {
      hasUnread = true;
      network.lookout.notice();
    }
    return true;
  }

  private boolean read(Inbox in) {
    if (channel == null || hungUpThere || !(readable || network.readsDirectly())) {
      return false;
    }
    try {
      int bytes = in.fill(channel);
      if (bytes < 0) {
        end(null);
      }
      readable = bytes > 0 && !in.hasFrame();
      return bytes > 0;
    } catch (IOException e) {
      end(e);
      return false;
    }
  }

  @Override
  public void consume() {
    framesIn++;
    closeFrames = 0;
    if (inbox != null) {
      drop(inbox);
    }
  }

  private void drop(Inbox in) {
    in.dropFrame();
    if (in.isEmpty()) {
      hasUnread = false;
    }
  }

  private void obey(int label) {
    if (label == LEAVING) {
      peerIsLeaving = true;
      say(NOTED);
    } else if (label == NOTED) {
      awaitsNoted = false;
    } else if (label == HANG_UP) {
      hungUpThere = true;
      if (hungUpHere && !hasUnsent) {
        disconnect();
      } else {
        hangUp();
      }
    } else {
      throw TcpErrors.garbled(network.switchboard.describe(process));
    }
  }

  private void say(int label) {
    if (!hungUpHere) {
      hungUpHere = label == HANG_UP;
      outbox().add(label, 0);
      flush();
    }
  }

  @Override
  public void hangUp() {
    if (channel != null || hasUnsent) {
      say(HANG_UP);
    }
  }

  @Override
  public boolean isSilent() {
    return channel == null && !hasUnsent;
  }

  @Override
  public void connect() {
    if (!lost) {
      network.switchboard.connect(process);
    }
  }

  /** Tells the peer that this rank is finalizing, if there is a connection. */
  void leave() {
    if (channel != null && !awaitsNoted) {
      awaitsNoted = true;
      say(LEAVING);
    }
  }

  boolean awaitsNoted() {
    return awaitsNoted;
  }

  /** Takes a new connection. */
  void connected(SocketChannel opened) {
    channels.add(opened);
    if (lost) {
      sever();
    } else if (channel == null) {
      useNextChannel();
    }
  }

  private void useNextChannel() {
    channel = channels.poll();
    if (channel != null) {
      inbox = new Inbox(network.buffers.take());
      readable = true;
      network.use(this, channel);
    }
  }

  /** Takes word from elsewhere that the peer has finalized. What it has sent is read first. */
  void peerHasFinalized() {
    peerIsLeaving = true;
    if (channel == null) {
      refused |= hasUnsent && !hungUpHere;
      doorbell.setClosed();
      flush();
    }
  }

  private void end(@Nullable IOException failure) {
    if (!peerIsLeaving) {
      lost = true;
      network.reportEnd(process, failure);
    }
    disconnect();
  }

  private void disconnect() {
    if (channel != null) {
      network.discard(process, channel);
    }
    if (inbox != null) {
      network.buffers.give(inbox.block);
    }
    if (outbox != null) {
      network.buffers.give(outbox.block);
    }
    inbox = null;
    outbox = null;
    full = false;
    hasUnread = false;
    hasUnsent = false;
    hungUpHere = false;
    hungUpThere = false;
    awaitsNoted = false;
    useNextChannel();
    if (peerIsLeaving && channel == null) {
      doorbell.setClosed();
    }
  }

  @Override
  public boolean wasRefused() {
    return refused;
  }

  @Override
  public void sever() {
    for (SocketChannel unused : channels) {
      Sockets.close(unused);
      network.switchboard.closed(process);
    }
    channels.clear();
    peerIsLeaving = false;
    lost = true;
    disconnect();
  }
}
