package org.gamelan.diagnosis;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** The bytes of what ranks tell each other here. A stalled job has no time for the object codec. */
final class Wire {
  interface Writer {
    void write(DataOutput out) throws IOException;
  }

  interface Reader<T> {
    T read(DataInput in) throws IOException;
  }

  /** Names come from the program, and may be of any length. */
  private static final int LONGEST_TEXT = 200;

  private Wire() {}

  static byte[] bytes(Writer writer) {
    var bytes = new ByteArrayOutputStream();
    try {
      writer.write(new DataOutputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static <T> T read(byte[] bytes, Reader<T> reader) {
    try {
      return reader.read(new DataInputStream(new ByteArrayInputStream(bytes)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void writeTexts(DataOutput out, String... texts) throws IOException {
    for (String text : texts) {
      out.writeUTF(text.substring(0, Math.min(text.length(), LONGEST_TEXT)));
    }
  }

  static void writeList(DataOutput out, List<? extends Writer> items) throws IOException {
    out.writeInt(items.size());
    for (Writer item : items) {
      item.write(out);
    }
  }

  static <T> List<T> readList(DataInput in, Reader<T> reader) throws IOException {
    var items = new ArrayList<T>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(reader.read(in));
    }
    return items;
  }
}
