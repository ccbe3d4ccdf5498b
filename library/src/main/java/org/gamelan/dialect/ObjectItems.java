package org.gamelan.dialect;

import java.lang.reflect.Array;
import java.util.Arrays;
import org.gamelan.codec.Decoder;
import org.gamelan.codec.Encoder;
import org.gamelan.codec.Parcel;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.pack.Packing;
import org.jspecify.annotations.Nullable;

/**
 * Some elements of an array of objects: a buffer of {@code MPI.OBJECT}. A datatype of bytes picks
 * them, each byte standing for one element. They travel as one parcel.
 */
public final class ObjectItems {
  private final @Nullable Object[] array;
  private final long origin;
  private final long count;
  private final Layout layout;

  /** The picked elements lie from here up to {@link #high}. */
  private final int low;

  private final int high;

  private ObjectItems(@Nullable Object[] array, long origin, long count, Layout layout) {
    this.array = array;
    this.origin = origin;
    this.count = count;
    this.layout = layout;
    boolean empty = count == 0 || layout.size() == 0;
    long last = (count - 1) * layout.extent();
    long from = empty ? 0 : origin + layout.trueLowerBound() + Math.min(0, last);
    long to = empty ? 0 : origin + layout.trueUpperBound() + Math.max(0, last);
    if (from < 0 || to > array.length) {
      throw ArgumentErrors.outside(array, from, to);
    }
    low = (int) from;
    high = (int) to;
  }

  /** So many items from an offset. With a count of 0 the buffer may be anything. */
  public static ObjectItems of(@Nullable Object buffer, long offset, long count, Datatype type) {
    if (count < 0) {
      throw ArgumentErrors.negativeCount(count);
    } else if (count > 0 && !(buffer instanceof Object[])) {
      throw ArgumentErrors.notObjects(buffer);
    }
    Object[] array = buffer instanceof Object[] given ? given : new Object[0];
    return new ObjectItems(array, offset, count, Datatype.committedLayout(type));
  }

  /** The number of objects. */
  public int size() {
    return Math.toIntExact(count * layout.size());
  }

  /** The objects as bytes that {@link #unpack} reads: a length, then a parcel. */
  public Data pack() {
    var encoder = new Encoder();
    int[] length = {encode(encoder)};
    return Data.join(Data.of(length), encoder.data());
  }

  /** Stores what {@link #pack} left at a position, and returns the position after it. */
  public long unpack(Object packed, long position) {
    int[] length = new int[1];
    long start = Packing.unpack(packed, position, length);
    if (length[0] <= 0 || length[0] > Data.of(packed).bytes() - start) {
      throw ArgumentErrors.noPackedObjects(position);
    }
    Parcel parcel = Parcel.blank(length[0]);
    long end = Packing.unpack(packed, start, parcel.data());
    decode(parcel);
    return end;
  }

  /** Adds a parcel of the objects, and returns its length. */
  int encode(Encoder encoder) {
    return layout.isContiguous(count)
        ? encoder.add(array, low, size())
        : encoder.add(picked(), 0, size());
  }

  /** Stores a parcel's objects, which may be too few to fill these, and returns their number. */
  int decode(Parcel parcel) {
    if (parcel.length() == 0) {
      return 0;
    }
    Decoder decoder = parcel.open(elementClass());
    if (decoder.count() > size()) {
      throw ArgumentErrors.tooManyObjects(decoder.count(), size());
    } else if (layout.isContiguous(count)) {
      decoder.readInto(array, low);
    } else {
      @Nullable Object[] values = newArray(decoder.count());
      decoder.readInto(values, 0);
      store(values, 0, values.length);
    }
    return decoder.count();
  }

  /** The objects side by side, in an array of the buffer's class. */
  @Nullable Object[] picked() {
    @Nullable Object[] values = newArray(size());
    move(values, 0, values.length, false);
    return values;
  }

  /** Replaces the first objects with so many values. */
  void store(@Nullable Object[] values, int first, int number) {
    for (Object value : Arrays.asList(values).subList(first, first + number)) {
      if (value != null && !elementClass().isInstance(value)) {
        throw ArgumentErrors.cannotHold(array, value);
      }
    }
    move(values, first, number, true);
  }

  /** The same layout over a new array, just long enough, that holds these values. */
  ObjectItems holding(@Nullable Object[] values) {
    if (values.length != size()) {
      throw ArgumentErrors.operandsDiffer(size(), values.length);
    }
    long shift = Math.min(low, origin);
    int length = Math.toIntExact(high - shift);
    var items = new ObjectItems(newArray(length), origin - shift, count, layout);
    items.store(values, 0, values.length);
    return items;
  }

  @Nullable Object[] array() {
    return array;
  }

  int origin() {
    return (int) origin;
  }

  private void move(@Nullable Object[] values, int first, int number, boolean storing) {
    if (number == 0) {
      return;
    }
    int[] next = {first};
    layout.walk(
        0,
        number,
        (offset, skip, length, _) -> {
          int at = (int) (origin + offset + skip);
          if (storing) {
            System.arraycopy(values, next[0], array, at, (int) length);
          } else {
            System.arraycopy(array, at, values, next[0], (int) length);
          }
          next[0] += (int) length;
        });
  }

  private Class<?> elementClass() {
    return array.getClass().getComponentType();
  }

  private @Nullable Object[] newArray(int length) {
    return (Object[]) Array.newInstance(elementClass(), length);
  }
}
