package org.gamelan.transport;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Frames to and from one process, in order. A frame is a label, a header and a payload, written and
 * read in place. Nothing here waits.
 */
public interface Link {
  /** Bytes of header that a frame's writer may use. */
  int HEADER = 24;

  /** A frame with a payload up to this size is never granted in part. */
  int SMALL_PAYLOAD = 256;

  /** The most that one frame carries. */
  int LARGEST_PAYLOAD = 32 * 1024;

  /** The process at the other end. */
  long process();

  /**
   * Finds room for a frame. Without {@link #publish} this has no effect.
   *
   * @return how much of the wanted payload fits, or -1 if there is no room for now
   */
  int reserve(int wanted);

  long outgoingHeader();

  long outgoingPayload();

  /** Sends the reserved frame, with the payload that was granted and a label from 0 to 255. */
  void publish(int label);

  /** Like {@link #publish}, where another frame follows at once: the two may travel together. */
  default void publishWithMore(int label) {
    publish(label);
  }

  /**
   * Sends native memory as it lies, where that saves a copy: in frames of {@link #LARGEST_PAYLOAD}
   * whose headers begin with that word. The frame with the last bytes has a label of its own.
   *
   * @return how many bytes went, or -1 if they must be written the usual way
   */
  default long publishFrom(MemorySegment memory, long word, int label, int lastLabel) {
    return -1;
  }

  /** Null if this link moves nothing but frames. */
  default @Nullable Loans loans() {
    return null;
  }

  /** How many long frames to write before the incoming ones get their turn. */
  default int framesPerTurn() {
    return 8;
  }

  /** Says that the link will be idle, so that it can give its connection up. It stays usable. */
  default void hangUp() {}

  /** Says that the other end is dead, so that nothing is kept or awaited for it. */
  default void sever() {}

  /** Whether frames were dropped because the other end would take no connection. */
  default boolean wasRefused() {
    return false;
  }

  /** Whether the link has no connection and nothing to send. See {@link Network#accept}. */
  default boolean isSilent() {
    return false;
  }

  /** Begins to connect a silent link, which shows whether the other end is still there. */
  default void connect() {}

  /** The label of the next incoming frame, or -1 if none has arrived. */
  int peek();

  long incomingHeader();

  long incomingPayload();

  int incomingBytes();

  /** Drops the frame that {@link #peek} found. */
  void consume();

  /**
   * How many short frames have come in a row with none going back, or 0 if only a few have. Peeking
   * on the heels of such a writer slows both ends, so a reader that has caught up should pause
   * first.
   */
  long incomingStream();

  /** How many frames have been published. */
  long framesOut();

  /** How many frames have been consumed. */
  long framesIn();

  /** The other end's doorbell. */
  Doorbell doorbell();

  /** The other end's memory, if it is on this host. */
  @Nullable PeerMemory memory();
}
