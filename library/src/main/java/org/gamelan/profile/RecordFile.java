package org.gamelan.profile;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.gamelan.os.Raw;

/** The words of a record. They are a mapped file, so a rank that is killed loses nothing. */
final class RecordFile {
  private static final boolean IS_SWAPPED = !ByteOrder.nativeOrder().equals(RecordLayout.ORDER);

  private final MemorySegment memory;
  private final long address;
  private final int words;

  /** The memory is native, and nobody can close it. */
  RecordFile(MemorySegment memory) {
    if (!memory.isNative()) {
      throw new IllegalArgumentException("a record needs native memory");
    }
    this.memory = memory;
    address = memory.address();
    words = (int) (memory.byteSize() / Long.BYTES);
  }

  /**
   * Writes the file in full first: on a full disk, a store into a hole would fault. Mapping it as a
   * buffer would go through reflection, whose first use takes 20 ms.
   */
  static MemorySegment map(Path path, int size) throws IOException {
    try (var file = FileChannel.open(path, CREATE_NEW, READ, WRITE)) {
      ByteBuffer zeros = ByteBuffer.allocate(64 * 1024);
      for (int written = 0; written < size; ) {
        written += file.write(zeros.clear().limit(Math.min(zeros.capacity(), size - written)));
      }
      return file.map(FileChannel.MapMode.READ_WRITE, 0, size, Arena.global());
    }
  }

  /** Raw accesses have been compiled already, for messages. */
  long get(int place) {
    long word = Raw.getLong(addressOf(place));
    return IS_SWAPPED ? Long.reverseBytes(word) : word;
  }

  void set(int place, long value) {
    Raw.setLong(addressOf(place), IS_SWAPPED ? Long.reverseBytes(value) : value);
  }

  void add(int place, long more) {
    set(place, get(place) + more);
  }

  void setText(int offset, byte[] text) {
    memory.asByteBuffer().put(RecordLayout.TEXTS * Long.BYTES + offset, text);
  }

  private long addressOf(int place) {
    if (place < 0 || place >= words) {
      throw new IndexOutOfBoundsException(place);
    }
    return address + (long) place * Long.BYTES;
  }
}
