package mpjbuf;

/** The room that a {@link Buffer} starts with. */
public interface RawBuffer {
  /** In bytes. */
  int getCapacity();

  /** Leaves the memory to the garbage collector. */
  void free();
}
