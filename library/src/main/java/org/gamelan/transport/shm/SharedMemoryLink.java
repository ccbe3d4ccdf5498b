package org.gamelan.transport.shm;

import org.gamelan.os.Raw;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.gamelan.transport.PeerMemory;

/** A ring in each direction, with long payloads in chunks, and a baton for short replies. */
final class SharedMemoryLink implements Link {
  /** Longer payloads would fill a ring with a few frames. */
  private static final int INLINE_UP_TO = 4096;

  /** From here on, a chunk that is in this core's cache beats ring lines that are not. */
  private static final int HOT_CHUNK_FROM = 256;

  /** This many short frames in one direction are a stream. */
  private static final int STREAM = 16;

  /** The most frames in each direction that count as one exchange. */
  private static final int EXCHANGE = 4;

  private final long process;
  private final int ownRank;
  private final Mailbox theirs;
  private final Doorbell doorbell;
  private final PeerMemory memory;
  private final RingWriter out;
  private final RingReader in;
  private final Baton baton;
  private final ChunkPool chunks;
  private final ChunkPool.Loans loans;
  private final int largestInline;
  private boolean introduced;

  /** Frames that have come in since the last went out. */
  private long run;

  /** The last frames in and out have crossed, so the baton would serve only one of the next two. */
  private boolean exchanging;

  /** Put off until the wait begins, since any fence before that would wait for the line too. */
  private int linesToFetch;

  private long framesOut;
  private long framesIn;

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
    this.loans = chunks.loansTo(out);
    this.largestInline = Math.min(INLINE_UP_TO, RingLayout.largestPayload(capacity));
  }

  @Override
  public long process() {
    return process;
  }

  @Override
  public int reserve(int wanted) {
    reservedChunk = ChunkPool.NONE;
    reservedBytes = wanted;
    if (wanted >= HOT_CHUNK_FROM && !chooseRoom(wanted)) {
      return -1;
    }
    int inlineBytes = reservedChunk == ChunkPool.NONE ? reservedBytes : 0;
    if (inlineBytes <= Baton.LARGEST_PAYLOAD && baton.isHeld() && !exchanging) {
      reservedFrame = baton.frame();
      return reservedBytes;
    }
    reservedFrame = out.frame();
    return out.hasRoom(inlineBytes) ? reservedBytes : -1;
  }

  /** Returns false if the payload has to wait for the reader. */
  private boolean chooseRoom(int wanted) {
    boolean fitsInline = wanted <= largestInline;
    // A reply goes in a chunk even if that is cold, since the answer to it will find it hot.
    if (!fitsInline || run > 0 || chunks.hasHot()) {
      reservedChunk = loans.available();
    }
    reservedBytes =
        Math.min(wanted, reservedChunk == ChunkPool.NONE ? largestInline : Mailbox.CHUNK_BYTES);
    // Other readers may hold the pool for ever, so then the ring must do; this one will give back.
    return reservedChunk != ChunkPool.NONE || fitsInline || !loans.isAtLimit();
  }

  @Override
  public long outgoingHeader() {
    return reservedFrame + RingLayout.HEADER;
  }

  @Override
  public long outgoingPayload() {
    return reservedChunk == ChunkPool.NONE
        ? reservedFrame + RingLayout.PAYLOAD
        : chunks.address(reservedChunk);
  }

  @Override
  public void publish(int label) {
    boolean inChunk = reservedChunk != ChunkPool.NONE;
    if (inChunk) {
      loans.lend();
      Raw.setInt(reservedFrame + RingLayout.PAYLOAD, reservedChunk);
    }
    int bytes = reservedBytes + RingLayout.receipt(framesIn);
    if (reservedFrame == baton.frame()) {
      baton.publishRelease(label, inChunk, bytes, out.position());
    } else {
      out.publishRelease(label, inChunk, bytes);
    }
    if (exchanging && linesToFetch < EXCHANGE) {
      linesToFetch++;
    }
    run = 0;
    framesOut++;
    if (!introduced) {
      introduced = true;
      theirs.addSender(ownRank);
    }
    doorbell.announce();
  }

  @Override
  public int peek() {
    if (linesToFetch > 0) {
      out.fetchLines(linesToFetch);
      linesToFetch = 0;
    }
    long inRing = in.peekAcquire();
    long inBaton = baton.peekAcquire(in.position());
    if (inBaton != RingReader.NONE) {
      incoming = inBaton;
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
    return RingLayout.isInChunk(incoming)
        ? chunks.address(incomingChunk())
        : incomingFrame + RingLayout.PAYLOAD;
  }

  private int incomingChunk() {
    return Raw.getInt(incomingFrame + RingLayout.PAYLOAD);
  }

  @Override
  public int incomingBytes() {
    return RingLayout.payloadBytes(incoming);
  }

  @Override
  public void consume() {
    run++;
    framesIn++;
    int crossed = RingLayout.unread(incoming, framesOut);
    exchanging = crossed > 0 && crossed <= EXCHANGE;
    boolean madeRoom = RingLayout.isInChunk(incoming);
    if (madeRoom) {
      in.giveChunkRelease(chunks.exchange(incomingChunk(), loans));
    }
    if (incomingFrame == baton.frame()) {
      baton.consume();
    } else {
      madeRoom |= in.consumeRelease(incoming);
    }
    if (madeRoom) {
      doorbell.announce();
    }
  }

  @Override
  public long incomingStream() {
    return run > STREAM && incomingBytes() <= Baton.LARGEST_PAYLOAD ? run : 0;
  }

  @Override
  public long framesOut() {
    return framesOut;
  }

  @Override
  public long framesIn() {
    return framesIn;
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
