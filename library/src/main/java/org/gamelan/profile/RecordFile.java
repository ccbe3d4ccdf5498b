package org.gamelan.profile;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The words of a record. They are a mapped file, so a rank that is killed loses nothing. */
final class RecordFile {
  private final ByteBuffer bytes;
  private final LongBuffer words;

  RecordFile(ByteBuffer bytes) {
    this.bytes = bytes;
    words = bytes.order(RecordLayout.ORDER).asLongBuffer();
  }

  /** Writes the file in full first: on a full disk, a store into a hole would fault. */
  static ByteBuffer map(Path path, int size) throws IOException {
    try (var file = FileChannel.open(path, CREATE_NEW, READ, WRITE)) {
      ByteBuffer zeros = ByteBuffer.allocate(64 * 1024);
      for (int written = 0; written < size; ) {
        written += file.write(zeros.clear().limit(Math.min(zeros.capacity(), size - written)));
      }
      return file.map(FileChannel.MapMode.READ_WRITE, 0, size);
    }
  }

  long get(int place) {
    return words.get(place);
  }

  void set(int place, long value) {
    words.put(place, value);
  }

  void add(int place, long more) {
    set(place, get(place) + more);
  }

  void setText(int offset, byte[] text) {
    bytes.put(RecordLayout.TEXTS * Long.BYTES + offset, text);
  }
}
