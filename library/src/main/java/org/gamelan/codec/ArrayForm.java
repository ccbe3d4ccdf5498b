package org.gamelan.codec;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.gamelan.datatype.Data;
import org.jspecify.annotations.Nullable;

/**
 * An array: one of the {@link Enclosures}; or packed by its datatype, if it has one and holds no
 * null; or element by element.
 */
final class ArrayForm implements Form {
  /** The way, and the length of all but the longest arrays. */
  private static final int HEADER_BYTES = 4;

  private static final byte ELEMENTS = 0;
  private static final byte PACKED = 1;
  private static final byte ENCLOSED = 2;

  private final Class<?> element;
  private final Form elementForm;

  /** 0 if the elements have no datatype. */
  private final long packedBytes;

  ArrayForm(Class<?> element, Form elementForm) {
    this.element = element;
    this.elementForm = elementForm;
    boolean hasDatatype =
        element.isPrimitive() || (elementForm instanceof RecordForm form && form.hasDatatype());
    packedBytes = hasDatatype ? Data.of(Array.newInstance(element, 0)).type().size() : 0;
  }

  @Override
  public void write(Object array, Output out) {
    int length = Array.getLength(array);
    long bytes = length * packedBytes;
    if (element.isPrimitive() && out.encloses(bytes)) {
      out.writeByte(ENCLOSED);
      out.enclose(array, bytes);
    } else if (packedBytes > 0
        && !(array instanceof Object[] all && Arrays.asList(all).contains(null))) {
      out.writeByte(PACKED);
      out.writeCount(length);
      out.writePacked(array, bytes);
    } else {
      out.writeByte(ELEMENTS);
      out.writeCount(length);
      for (Object value : (Object[]) array) {
        elementForm.writeNullable(value, out);
      }
    }
  }

  @Override
  public Object read(Input in) {
    byte way = in.readByte();
    if (way == ENCLOSED) {
      return in.nextEnclosure(element);
    } else if (way == PACKED && packedBytes > 0) {
      return in.readPacked(element, packedBytes);
    } else if (way != ELEMENTS || element.isPrimitive()) {
      throw CodecErrors.garbled();
    }
    int length = in.readCount();
    in.require(length);
    @Nullable Object[] array = (Object[]) Array.newInstance(element, length);
    for (int i = 0; i < length; i++) {
      array[i] = elementForm.readNullable(in);
    }
    return array;
  }

  @Override
  public long leastBytes(Object array, Output out) {
    if (!(array instanceof Object[] values)) {
      long bytes = Array.getLength(array) * packedBytes;
      return out.encloses(bytes) ? 1 : HEADER_BYTES + bytes;
    }
    long bytes = HEADER_BYTES;
    for (Object value : values) {
      bytes += value == null ? 1 : Math.max(packedBytes, 1 + elementForm.leastBytes(value, out));
    }
    return bytes;
  }

  @Override
  public int fingerprint() {
    return elementForm.fingerprint();
  }

  @Override
  public List<Class<?>> records() {
    return elementForm.records();
  }
}
