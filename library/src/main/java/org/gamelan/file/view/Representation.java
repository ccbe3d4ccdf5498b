package org.gamelan.file.view;

import java.lang.foreign.MemorySegment;
import org.gamelan.cursor.BigEndian;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Layout;

/** How a file stores elements. */
interface Representation {
  /** The bytes of memory. */
  Representation NATIVE =
      new Representation() {
        @Override
        public Layout layout(Datatype type) {
          return type.layout();
        }

        @Override
        public Payload payload(Cursor buffer) {
          return new Payload(buffer);
        }
      };

  /** Elements keep their sizes, and turn big-endian. */
  Representation EXTERNAL32 =
      new Representation() {
        @Override
        public Layout layout(Datatype type) {
          return new FileTypes(Datatype::size).of(type).layout();
        }

        @Override
        public Payload payload(Cursor buffer) {
          return new ConvertedPayload(buffer, buffer.size(), Representation::swap);
        }
      };

  /** Where the bytes of a type lie in the file. */
  Layout layout(Datatype type);

  Payload payload(Cursor buffer);

  /** How many of the cursor's next bytes, up to so many, are whole elements. */
  static long wholeElements(Cursor cursor, long most) {
    Layout layout = cursor.type().layout();
    long end = Math.min(cursor.size(), cursor.position() + most);
    return layout.bytesOfElements(layout.elementAt(end)) - cursor.position();
  }

  private static long swap(Cursor cursor, MemorySegment external, boolean toFile) {
    MemorySegment whole = external.asSlice(0, wholeElements(cursor, external.byteSize()));
    if (toFile) {
      BigEndian.pack(cursor, whole);
    } else {
      BigEndian.unpack(whole, cursor);
    }
    return whole.byteSize();
  }
}
