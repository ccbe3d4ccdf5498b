package mpjbuf;

/** Makes the room for a {@link Buffer}. */
public abstract class BufferFactory {
  record Room(int capacity) implements RawBuffer {
    @Override
    public int getCapacity() {
      return capacity;
    }

    @Override
    public void free() {}
  }

  private BufferFactory() {}

  /** Room for that many bytes. */
  public static RawBuffer create(int capacity) {
    return new Room(capacity);
  }

  /** Leaves the memory to the garbage collector. */
  public static void destroy(RawBuffer room) {
    room.free();
  }
}
