package org.gamelan.transport.shm;

import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.gamelan.transport.PeerMemory;
import org.jspecify.annotations.Nullable;

/** A ring in each direction, with long payloads in the sender's chunks, and a baton for replies. */
final class SharedMemoryLink implements Link {
  /** Longer payloads would fill a ring with a few frames. */
  private static final int INLINE_UP_TO = 4096;

  private final long process;
  private final int ownRank;
  private final Mailbox theirs;
  private final Doorbell doorbell;
  private final PeerMemory memory;
  private final RingWriter out;
  private final RingReader in;
  private final Baton baton;
  private final ChunkPool chunks;
  private final long theirChunks;
  private final int largestInline;
  private ChunkPool.@Nullable Loans loans;
  private boolean introduced;
  private long reservedFrame;
  private int reservedChunk;
  private int reservedBytes;
  private long incoming;
  private long incomingFrame;

  SharedMemoryLink(Host host, int ownRank, int rank, ChunkPool chunks) {
    int capacity = Mailbox.ringCapacity(host.size());
    this.process = host.process(rank);
    this.ownRank = ownRank;
    this.theirs = host.mailbox(rank);
    this.doorbell = theirs.doorbell();
    this.memory = host.memory(rank);
    this.out = new RingWriter(theirs.ring(ownRank), capacity);
    this.in = new RingReader(host.mailbox(ownRank).ring(rank), capacity);
    long ringOfLowerRank = host.mailbox(Math.max(rank, ownRank)).ring(Math.min(rank, ownRank));
    this.baton = new Baton(ringOfLowerRank + RingLayout.BATON, ownRank < rank);
    this.chunks = chunks;
    this.theirChunks = theirs.chunks();
    this.largestInline = Math.min(INLINE_UP_TO, RingLayout.largestPayload(capacity));
  }

  @Override
  public long process() {
    return process;
  }

  @Override
  public int reserve(int wanted) {
    if (wanted <= Baton.LARGEST_PAYLOAD && baton.isHeld()) {
      reservedFrame = baton.frame();
      reservedChunk = RingLayout.NO_CHUNK;
      reservedBytes = wanted;
      return wanted;
    }
    reservedFrame = out.frame();
    return wanted <= largestInline ? reserveInline(wanted) : reserveChunk(wanted);
  }

  private int reserveInline(int bytes) {
    reservedChunk = RingLayout.NO_CHUNK;
    reservedBytes = bytes;
    return out.hasRoom(bytes) ? bytes : -1;
  }

  private int reserveChunk(int wanted) {
    if (loans == null) {
      loans = chunks.loansTo(out);
    }
    reservedChunk = loans.available();
    if (reservedChunk == RingLayout.NO_CHUNK) {
      // Other readers may hold the pool for ever; this one will give its own chunks back.
      return loans.isAtLimit() ? -1 : reserveInline(largestInline);
    }
    reservedBytes = Math.min(wanted, Mailbox.CHUNK_BYTES);
    return out.hasRoom(0) ? reservedBytes : -1;
  }

  @Override
  public long outgoingHeader() {
    return reservedFrame + RingLayout.HEADER;
  }

  @Override
  public long outgoingPayload() {
    return reservedChunk == RingLayout.NO_CHUNK
        ? reservedFrame + RingLayout.PAYLOAD
        : chunks.address(reservedChunk);
  }

  @Override
  public void publish(int label) {
    if (reservedChunk != RingLayout.NO_CHUNK && loans != null) {
      loans.lend();
    }
    if (reservedFrame == baton.frame()) {
      baton.publishRelease(label, reservedBytes, out.position());
    } else {
      out.publishRelease(label, reservedChunk, reservedBytes);
    }
    if (!introduced) {
      introduced = true;
      theirs.addSender(ownRank);
    }
    doorbell.announce();
  }

  @Override
  public int peek() {
    long inRing = in.peekAcquire();
    long inBaton = baton.peekAcquire(in.position());
    if (inBaton != RingReader.NONE) {
      incoming = RingLayout.withoutChunk(inBaton);
      incomingFrame = baton.frame();
    } else if (inRing != RingReader.NONE) {
      incoming = inRing;
      incomingFrame = in.frame();
    } else {
      return -1;
    }
    return RingLayout.label(incoming);
  }

  @Override
  public long incomingHeader() {
    return incomingFrame + RingLayout.HEADER;
  }

  @Override
  public long incomingPayload() {
    int chunk = RingLayout.chunk(incoming);
    return chunk == RingLayout.NO_CHUNK
        ? incomingFrame + RingLayout.PAYLOAD
        : theirChunks + (long) chunk * Mailbox.CHUNK_BYTES;
  }

  @Override
  public int incomingBytes() {
    return RingLayout.payloadBytes(incoming);
  }

  @Override
  public void consume() {
    if (incomingFrame == baton.frame()) {
      baton.consume();
    } else if (in.consumeRelease(incoming)) {
      doorbell.announce();
    }
  }

  @Override
  public Doorbell doorbell() {
    return doorbell;
  }

  @Override
  public PeerMemory memory() {
    return memory;
  }
}
