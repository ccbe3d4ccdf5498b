package org.gamelan.codec;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.cursor.Chain;
import org.gamelan.cursor.Cursor;
import org.gamelan.cursor.WholeArrays;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.FlatMemory;
import org.jspecify.annotations.Nullable;

/**
 * A message whose long arrays of primitives follow its parcel, so that they go from array to array
 * with no copy between.
 *
 * <pre>
 * | mark | length of the head | head: parcel, padding, table, number of arrays | arrays |
 * </pre>
 *
 * <p>The table has each array's element type and length.
 */
final class Enclosures {
  /** A shorter array is quicker to copy into the parcel. */
  static final int LEAST_BYTES = 1024;

  /** No parcel starts with this, in either byte order. */
  private static final int MARK = 0x01010101 * Encoder.RESERVED;

  private static final int FRONT_BYTES = 2 * Integer.BYTES;
  private static final int ENTRY_BYTES = 2 * Integer.BYTES;

  private Enclosures() {}

  /** Sends a parcel and the arrays that it refers to. */
  static final class Outgoing extends Chain {
    private final Output head;
    private final List<Object> arrays;

    private Outgoing(Output head, List<Object> arrays) {
      super(FRONT_BYTES + head.size() + head.enclosedBytes(), Encoder.TYPE);
      this.head = head;
      this.arrays = arrays;
    }

    /** Appends the table to a parcel that has enclosures. */
    static Outgoing of(Output parcel) {
      List<Object> arrays = parcel.enclosures();
      // Frames then end between the elements of most arrays.
      while ((parcel.size() + Integer.BYTES) % Long.BYTES != 0) {
        parcel.write(0);
      }
      for (Object array : arrays) {
        parcel.writeInt(Basic.of(array.getClass().getComponentType()).code());
        parcel.writeInt(Array.getLength(array));
      }
      parcel.writeInt(arrays.size());
      parcel.reserve(FRONT_BYTES);
      return new Outgoing(parcel, arrays);
    }

    @Override
    protected void open(int index, Cursor piece) {
      switch (index) {
        case 0 -> piece.open(new int[] {MARK, head.size()}, false);
        case 1 -> piece.open(head.array(), head.size(), Encoder.TYPE, false);
        default -> piece.open(arrays.get(index - 2), false);
      }
    }
  }

  /** Receives a parcel, with or without enclosures. Each array is made as its first bytes come. */
  static final class Incoming extends Chain {
    final List<Object> arrays = new ArrayList<>();
    private final int[] front = new int[2];
    private final SpareBytes spare;
    private final int length;
    private byte[] head = {};
    private int headLength;
    private long left;
    private @Nullable Object guess;

    /** The guess is a new array, which may do for the first enclosure. */
    Incoming(int length, SpareBytes spare, @Nullable Object guess) {
      super(length, Encoder.TYPE);
      this.length = length;
      this.spare = spare;
      this.guess = guess;
    }

    Parcel parcel() {
      return new Parcel(head, 0, headLength, arrays);
    }

    @Override
    protected void open(int index, Cursor piece) {
      try {
        switch (index) {
          case 0 -> piece.open(front, true);
          case 1 -> openHead(piece);
          default -> piece.open(nextArray(), true);
        }
      } catch (OutOfMemoryError e) {
        throw CodecErrors.noRoom(length, e);
      }
    }

    private void openHead(Cursor piece) {
      boolean encloses = front[0] == MARK;
      headLength = encloses ? front[1] : length;
      left = encloses ? (long) length - FRONT_BYTES - headLength : 0;
      if (headLength < FRONT_BYTES || left < 0) {
        throw CodecErrors.garbled();
      }
      head = spare.take(headLength);
      piece.open(head, headLength, Encoder.TYPE, true);
      if (!encloses) {
        WholeArrays.copy(front, head, 0, true);
        piece.narrow(FRONT_BYTES, length - FRONT_BYTES);
      }
    }

    private Object nextArray() {
      int end = headLength - Integer.BYTES;
      int count = new Input(head, end, headLength).readBelow(end / ENTRY_BYTES + 1);
      if (arrays.size() >= count) {
        throw CodecErrors.garbled();
      }
      var entry = new Input(head, end - (count - arrays.size()) * ENTRY_BYTES, end);
      Basic element = Basic.ofCode(entry.readBelow(Basic.SERIALIZED.code()));
      int elements = entry.readBelow((int) (left / element.size()) + 1);
      Object array = newArray(element.carrier(), elements);
      if (FlatMemory.arrayElement(array) != element) {
        throw CodecErrors.garbled();
      }
      left -= (long) elements * element.size();
      arrays.add(array);
      return array;
    }

    private Object newArray(Class<?> element, int elements) {
      Object ready = guess;
      guess = null;
      return ready != null
              && ready.getClass().getComponentType() == element
              && Array.getLength(ready) == elements
          ? ready
          : Array.newInstance(element, elements);
    }
  }
}
