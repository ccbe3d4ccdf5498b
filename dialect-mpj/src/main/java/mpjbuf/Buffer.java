package mpjbuf;

import java.util.Arrays;

/**
 * What {@code Comm.Pack} fills, to be sent whole as {@code MPI.PACKED}. It grows as needed, since
 * the size of packed objects cannot be known beforehand.
 */
public class Buffer {
  private final RawBuffer room;
  private byte[] bytes = new byte[0];
  private int size;

  /** A buffer that is expected to hold that many bytes. */
  public Buffer(int capacity) {
    room = BufferFactory.create(capacity);
  }

  /** Gamelan needs no overhead, and so ignores the last two arguments. */
  public Buffer(RawBuffer room, int overhead, int capacity) {
    this.room = room;
  }

  /** What the buffer was made with. */
  public RawBuffer getStaticBuffer() {
    return room;
  }

  /** The bytes that the buffer was made for, or has grown to. */
  public int getCapacity() {
    return Math.max(room.getCapacity(), bytes.length);
  }

  /** The number of bytes packed or received. */
  public int getSize() {
    return size;
  }

  /** Makes the buffer hold that many bytes. Those that it had stay. */
  public void setSize(int size) {
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size, 2 * bytes.length));
    }
    this.size = size;
  }

  /** The array that starts with the packed bytes. It is not a copy. */
  public byte[] getDynamicBuffer() {
    return bytes;
  }

  /** Makes the buffer hold all of that array. */
  public void setDynamicBuffer(byte[] bytes) {
    this.bytes = bytes;
    size = bytes.length;
  }

  /** Has nothing to do: a buffer can be read and written at any time. */
  public void commit() throws BufferException {}

  /** Empties the buffer. */
  public void clear() throws BufferException {
    size = 0;
  }

  /** Empties the buffer, and lets go of its memory. */
  public void free() {
    setDynamicBuffer(new byte[0]);
  }
}
