package org.gamelan.transport.shm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.Reference;
import org.gamelan.os.Os;
import org.gamelan.os.Raw;
import org.gamelan.os.Region;
import org.gamelan.transport.Doorbell;

/**
 * The layout of the memory that one rank shares with its host.
 *
 * <pre>
 * | doorbell | identity | heap's name | list of senders | a ring from each rank | chunks |
 * </pre>
 *
 * <p>The region is sparse: a ring costs nothing until its sender first writes. Rings shrink as
 * ranks grow in number, and long payloads go through the sender's chunks, so memory grows with the
 * ranks and hardly with the pairs.
 */
final class Mailbox {
  static final int CHUNK_BYTES = 32 * 1024;
  static final int CHUNKS = 64;

  /**
   * A copy is slow where source and target lie at nearly the same offset in their pages. With each
   * chunk at another offset, no buffer is unlucky with more than a few.
   */
  private static final int CHUNK_STRIDE = CHUNK_BYTES + 9 * Raw.CACHE_LINE;

  private static final int ALL_RINGS_BYTES = 1 << 20;
  private static final int SMALLEST_RING = 4 * 1024;
  private static final int LARGEST_RING = 64 * 1024;

  private static final int PID = Doorbell.BYTES;
  private static final int OWN_ADDRESS = PID + 8;
  private static final int HEAP_BYTES = OWN_ADDRESS + 8;
  private static final int HEAP_NAME = HEAP_BYTES + 8;
  private static final int SENDERS = 4096;

  private final Region region;
  private final long base;
  private final long chunks;
  private final int ranks;
  private final Doorbell doorbell;

  Mailbox(Region region, int ranks) {
    this.region = region;
    this.base = region.address();
    this.chunks = base + chunksOffset(ranks);
    this.ranks = ranks;
    this.doorbell = new Doorbell(region, 0);
  }

  /** A mailbox that says that it is this process's. Nobody else has mapped the region yet. */
  static Mailbox claim(Region region, int ranks) {
    long base = region.address();
    Raw.setLong(base + PID, Os.CURRENT.pid());
    Raw.setLong(base + OWN_ADDRESS, base + OWN_ADDRESS);
    return new Mailbox(region, ranks);
  }

  static long footprint(int ranks) {
    return chunksOffset(ranks) + (long) CHUNKS * CHUNK_STRIDE;
  }

  static int ringCapacity(int ranks) {
    return Math.clamp(Integer.highestOneBit(ALL_RINGS_BYTES / ranks), SMALLEST_RING, LARGEST_RING);
  }

  private static long ringOffset(int sender, int ranks) {
    long first = Math.ceilDiv(SENDERS + 4L * ranks, 4096) * 4096;
    long stride = Math.ceilDiv(RingLayout.footprint(ringCapacity(ranks)), 128) * 128;
    return first + sender * stride;
  }

  private static long chunksOffset(int ranks) {
    return Math.ceilDiv(ringOffset(ranks, ranks), Region.PAGE) * Region.PAGE;
  }

  Doorbell doorbell() {
    return doorbell;
  }

  long ring(int sender) {
    return base + ringOffset(sender, ranks);
  }

  long chunk(int index) {
    return chunks + (long) index * CHUNK_STRIDE;
  }

  /** Called by a sender before its first frame, so that the owner polls only rings in use. */
  void addSender(int sender) {
    // In one step, so that a sender that dies here leaves no gap before the later ones.
    long slot = base + SENDERS;
    while (Raw.getIntVolatile(slot) != 0 || !Raw.compareAndSetInt(slot, 0, sender + 1)) {
      slot += Integer.BYTES;
    }
  }

  /** The rank that was the nth to send here, or -1 if there is none yet. */
  int senderVolatile(int nth) {
    return nth < ranks ? Raw.getIntVolatile(base + SENDERS + 4L * nth) - 1 : -1;
  }

  long pid() {
    return Raw.getLong(base + PID);
  }

  /** An address, in the owner's process, of a word that holds this same address. */
  long landmark() {
    return Raw.getLong(base + OWN_ADDRESS);
  }

  /** Peers read this only after a message has told them of the heap. */
  void setHeap(Region heap) {
    Raw.setLong(base + HEAP_BYTES, heap.bytes());
    Raw.ALL.asSlice(base + HEAP_NAME, SENDERS - HEAP_NAME).setString(0, heap.name(), UTF_8);
    Reference.reachabilityFence(region);
  }

  long heapBytes() {
    return Raw.getLong(base + HEAP_BYTES);
  }

  String heapName() {
    return Raw.ALL.getString(base + HEAP_NAME, UTF_8);
  }
}
