package org.gamelan.messaging;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.gamelan.cursor.Cursor;
import org.gamelan.error.MpiException;
import org.gamelan.memory.SharedHeap;
import org.gamelan.os.Copy;
import org.gamelan.os.Scopes;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Loans;
import org.gamelan.transport.PeerMemory;
import org.jspecify.annotations.Nullable;

/**
 * Copies long messages once, from buffer to buffer. The sender writes what is still in its cache.
 * Of a longer message, it writes one half while the receiver reads the other, where both can.
 * Between hosts, a link with {@link Loans} moves the whole.
 */
final class DirectCopy {
  /** Below this, the extra round trip costs more than the second copy. */
  private static final int FROM_HEAP = 32 * 1024;

  /** Below this, pinning the pages costs more than the second copy. */
  private static final int THROUGH_KERNEL = 2 << 20;

  /** Copied in one turn of the engine's lock. */
  private static final int SLICE = 2 << 20;

  // The look at a sender takes a small part of the copy's time.
  private static final int BYTES_PER_SPIN = 4096;
  private static final int MOST_SPINS = 200;

  private static final int HALF_ALIGNMENT = 4096;

  private final SharedHeap heap;
  private final boolean crowded;
  private final boolean allowed;

  /** Where ranks may die, none may be left with a half-done copy in its memory. */
  DirectCopy(SharedHeap heap, boolean crowded, boolean allowed) {
    this.allowed = allowed;
    this.heap = heap;
    this.crowded = crowded;
  }

  /** Where the receiver could read the message. It stays pinned until {@link #unpin}. */
  long locateSource(Send send, boolean eager) {
    long location = Location.NONE;
    if (send.peer.memory() != null && !eager) {
      location = locate(send.cursor, send.attended, THROUGH_KERNEL);
    } else if (send.peer.link.loans() != null && !send.peer.doorbell().isClosed()) {
      location = locateForLoan(send.cursor, send.attended);
    }
    pin(location);
    return location;
  }

  /** A native library's fault in a truncated file would kill the JVM. */
  private long locateForLoan(Cursor cursor, boolean attended) {
    long location = locate(cursor, attended, FROM_HEAP);
    return location != Location.NONE && !Location.isInHeap(location) && segment(cursor).isMapped()
        ? Location.NONE
        : location;
  }

  /** Has the link put a lent message's first bytes into the buffer. Returns false if it cannot. */
  boolean collect(Loans loans, Loans.Kind kind, Arrival arrival, Receive receive, long bytes) {
    long target =
        receive.onlyStores() ? locateForLoan(receive.cursor, receive.attended) : Location.NONE;
    if (target == Location.NONE) {
      return false;
    }
    arrival.exposed = target;
    pin(target);
    loans.collect(kind, receive.cursor.nativeAddress(), bytes, arrival.id, Frame.PUSHED);
    return true;
  }

  /** Only memory that cannot be freed under the peer has a location, once it has been pinned. */
  private long locate(Cursor cursor, boolean attended, int leastOutsideHeap) {
    long address = cursor.size() < FROM_HEAP || !allowed ? 0 : cursor.nativeAddress();
    if (address == 0) {
      return Location.NONE;
    }
    long offset = heap.offsetOf(address);
    MemorySegment segment = cursor.nativeSegment();
    if (offset >= 0) {
      return checkAlive(cursor) == null ? Location.inHeap(offset) : Location.NONE;
    } else if (cursor.size() < leastOutsideHeap || segment == null) {
      return Location.NONE;
    }
    boolean staysAlive = Scopes.cannotBeClosed(segment) || (attended && cursor.owner() != null);
    return staysAlive ? Location.at(address) : Location.NONE;
  }

  /** Keeps the memory at a location from being reused while a peer may copy it. */
  private void pin(long location) {
    if (Location.isInHeap(location)) {
      heap.pin(Location.value(location));
    }
  }

  void unpin(long location) {
    if (Location.isInHeap(location)) {
      heap.unpin(Location.value(location));
    }
  }

  /**
   * Decides who copies what, and notes the receiver's part and location in the arrival.
   *
   * @return how many bytes, from the start, the sender must deliver
   */
  long divide(Arrival arrival, Receive receive) {
    PeerMemory memory = arrival.peer.memory();
    long source = arrival.senderLocation;
    long bytes = receive.bytes;
    if (source == Location.NONE || bytes < FROM_HEAP) {
      return bytes;
    } else if (memory == null) {
      collect(arrival.peer.loans(), Loans.Kind.ASKED, arrival, receive, bytes);
      return bytes;
    }
    long target =
        receive.onlyStores()
            ? locate(receive.cursor, receive.attended, THROUGH_KERNEL)
            : Location.NONE;
    boolean pullsCheaply = Location.isInHeap(source);
    boolean canPull =
        pullsCheaply
            || (target != Location.NONE
                && receive.cursor.nativeSegment() != null
                && memory.reachesAnyAddress());
    boolean senderIsThere = isSenderThere(arrival, canPull ? bytes : 0);
    long sendersPart;
    if (canPull && senderIsThere && !crowded && canExpose(target, receive.cursor, memory)) {
      arrival.exposed = target;
      pin(target);
      sendersPart = bytes / 2 / HALF_ALIGNMENT * HALF_ALIGNMENT;
      if (Location.isInHeap(target) && !Frame.has(arrival.label, Frame.BUSY)) {
        sendersPart = Math.max(sendersPart, Copy.leftToWriter(bytes));
      }
      if (sendersPart == bytes) {
        return bytes;
      }
    } else if (pullsCheaply || (canPull && (!senderIsThere || crowded))) {
      sendersPart = 0;
    } else {
      return bytes;
    }
    arrival.pullPosition = sendersPart;
    arrival.pullEnd = bytes;
    return sendersPart;
  }

  /**
   * Lets the sender write all of a message to the library's memory, while the only thread that may
   * touch it here is computing. Returns false if it does not.
   */
  boolean leaveToSender(Arrival arrival, Receive receive) {
    // What the owner could read by itself must not come to depend on a sender that is away.
    if (Location.isInHeap(arrival.senderLocation) && !isSenderThere(arrival, 0)) {
      return false;
    }
    long target =
        arrival.peer.memory() != null && receive.bytes >= FROM_HEAP && receive.onlyStores()
            ? locate(receive.cursor, false, THROUGH_KERNEL)
            : Location.NONE;
    if (!Location.isInHeap(target)) {
      return false;
    }
    pin(target);
    // Its owner may have closed it just before the pin.
    if (checkAlive(receive.cursor) != null) {
      unpin(target);
      return false;
    }
    arrival.exposed = target;
    return true;
  }

  /**
   * Whether the sender waits for its send. One that has just been started is often awaited at once,
   * which is worth a short look if so many bytes are at stake.
   */
  private boolean isSenderThere(Arrival arrival, long bytes) {
    if (Frame.has(arrival.label, Frame.ATTENDED)) {
      return true;
    }
    Doorbell sender = arrival.peer.doorbell();
    long patience = crowded ? 0 : Math.min(bytes / BYTES_PER_SPIN, MOST_SPINS);
    for (int spins = 0; spins < patience && !sender.isWaiting(); spins++) {
      Thread.onSpinWait();
    }
    return sender.isWaiting();
  }

  /** A failed job ends even a blocking receive early, so a confined target is not safe to write. */
  private static boolean canExpose(long target, Cursor cursor, PeerMemory memory) {
    return Location.isInHeap(target)
        || (target != Location.NONE
            && Scopes.cannotBeClosed(segment(cursor))
            && memory.reachesAnyAddress());
  }

  void pullSlice(Arrival arrival, Receive receive) {
    PeerMemory memory = Objects.requireNonNull(arrival.peer.memory());
    long offset = arrival.pullPosition;
    int bytes = (int) Math.min(SLICE, arrival.pullEnd - offset);
    long source = Location.value(arrival.senderLocation) + offset;
    if (Location.isInHeap(arrival.senderLocation)) {
      receive.deliver(offset, memory.heapAddress() + source, bytes);
    } else if (!throughKernel(memory, source, receive.cursor, offset, bytes, false)) {
      throw MessagingErrors.memoryGone(null);
    }
    arrival.pullPosition += bytes;
  }

  /** Moves the send's cursor on. Where the kernel refuses, the rest is left to go in fragments. */
  void pushSlice(Send send) {
    PeerMemory memory = Objects.requireNonNull(send.peer.memory());
    Cursor cursor = send.cursor;
    long offset = cursor.position();
    int bytes = (int) Math.min(SLICE, send.partEnd - offset);
    long target = Location.value(send.pushTo) + offset;
    if (Location.isInHeap(send.pushTo)) {
      cursor.pack(memory.heapAddress() + target, bytes);
    } else if (cursor.nativeSegment() != null
        && throughKernel(memory, target, cursor, offset, bytes, true)) {
      cursor.seek(offset + bytes);
    } else {
      cursor.seek(0);
      send.pushTo = Location.NONE;
    }
  }

  private static boolean throughKernel(
      PeerMemory memory, long remote, Cursor cursor, long offset, int bytes, boolean write) {
    MemorySegment local = segment(cursor);
    long start = cursor.nativeAddress() - local.address() + offset;
    try {
      return write
          ? memory.write(remote, local, start, bytes)
          : memory.read(remote, local, start, bytes);
    } catch (IllegalStateException closed) {
      throw MessagingErrors.memoryGone(closed);
    }
  }

  /** The error to report if the peer copied to or from memory that has since been closed. */
  static @Nullable MpiException checkAlive(Cursor cursor) {
    MemorySegment segment = cursor.nativeSegment();
    return segment == null || segment.scope().isAlive() ? null : MessagingErrors.memoryGone(null);
  }

  private static MemorySegment segment(Cursor cursor) {
    return Objects.requireNonNull(cursor.nativeSegment());
  }
}
