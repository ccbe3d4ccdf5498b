package org.gamelan.codec;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.gamelan.datatype.Data;
import org.jspecify.annotations.Nullable;

/** An array: packed by its datatype if it has one and holds no null, else element by element. */
final class ArrayForm implements Form {
  private static final int HEADER_BYTES = 1 + Integer.BYTES;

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
    boolean packed =
        packedBytes > 0 && !(array instanceof Object[] all && Arrays.asList(all).contains(null));
    out.writeBoolean(packed);
    out.writeInt(Array.getLength(array));
    if (packed) {
      out.writePacked(array);
    } else {
      for (Object value : (Object[]) array) {
        elementForm.writeNullable(value, out);
      }
    }
  }

  @Override
  public Object read(Input in) {
    boolean packed = in.readBoolean();
    if (packed ? packedBytes == 0 : element.isPrimitive()) {
      throw CodecErrors.garbled();
    }
    if (packed) {
      return in.readPacked(element, packedBytes);
    }
    int length = in.readInt();
    in.require(length);
    @Nullable Object[] array = (Object[]) Array.newInstance(element, length);
    for (int i = 0; i < length; i++) {
      array[i] = elementForm.readNullable(in);
    }
    return array;
  }

  @Override
  public long leastBytes(Object array) {
    if (!(array instanceof Object[] values)) {
      return HEADER_BYTES + Array.getLength(array) * packedBytes;
    }
    long bytes = HEADER_BYTES;
    for (Object value : values) {
      bytes += value == null ? 1 : Math.max(packedBytes, 1 + elementForm.leastBytes(value));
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
