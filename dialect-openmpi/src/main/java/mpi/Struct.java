package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A datatype that is declared field by field. Fields are packed without padding, and each {@code
 * add} returns its field's offset in bytes. The first use of the type commits it.
 */
public abstract class Struct {
  private record Field(Datatype type, int offset, int length) {}

  private final List<Field> fields = new ArrayList<>();
  private int end;
  private volatile @Nullable Datatype type;
  private int extent;

  public Struct() {}

  /** A new view, of the subclass's own kind. */
  protected abstract Data newData();

  /** The distance from one item to the next, in bytes. */
  public final int getExtent() throws MPIException {
    getType();
    return extent;
  }

  /** The committed type. */
  public final Datatype getType() throws MPIException {
    Datatype known = type;
    return known != null ? known : commit();
  }

  private synchronized Datatype commit() throws MPIException {
    Datatype made = type;
    if (made == null) {
      made =
          Datatype.createStruct(
              fields.stream().mapToInt(Field::length).toArray(),
              fields.stream().mapToInt(Field::offset).toArray(),
              fields.stream().map(Field::type).toArray(Datatype[]::new));
      made.commit();
      extent = made.getExtent();
      type = made;
    }
    return made;
  }

  /** A view of the first item, in the buffer's byte order. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
    return getData(buffer, 0);
  }

  /** A view of any item, in the buffer's byte order. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
    return view(buffer, Math.multiplyExact(index, getExtent()));
  }

  /** A view of the first item, in native order. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public final <T extends Data> T getData(byte[] array) throws MPIException {
    return getData(array, 0);
  }

  /** A view of any item, in native order. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
    return getData(ByteBuffer.wrap(array).order(ByteOrder.nativeOrder()), index);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private <T extends Data> T view(ByteBuffer buffer, int offset) {
    Data data = newData();
    data.buffer = buffer;
    data.start = offset;
    return (T) data;
  }

  /** Leaves a gap: the next field starts at this offset. */
  public final Struct setOffset(int offset) {
    checkOpen();
    if (offset < end) {
      throw new IllegalArgumentException(
          "The offset is " + offset + ", but the fields so far end at " + end + ".");
    }
    end = offset;
    return this;
  }

  public final int addByte() {
    return addByte(1);
  }

  public final int addByte(int length) {
    return add(MPI.BYTE, length);
  }

  public final int addChar() {
    return addChar(1);
  }

  public final int addChar(int length) {
    return add(MPI.CHAR, length);
  }

  public final int addShort() {
    return addShort(1);
  }

  public final int addShort(int length) {
    return add(MPI.SHORT, length);
  }

  public final int addInt() {
    return addInt(1);
  }

  public final int addInt(int length) {
    return add(MPI.INT, length);
  }

  public final int addLong() {
    return addLong(1);
  }

  public final int addLong(int length) {
    return add(MPI.LONG, length);
  }

  public final int addFloat() {
    return addFloat(1);
  }

  public final int addFloat(int length) {
    return add(MPI.FLOAT, length);
  }

  public final int addDouble() {
    return addDouble(1);
  }

  public final int addDouble(int length) {
    return add(MPI.DOUBLE, length);
  }

  public final int addStruct(Struct struct) throws MPIException {
    return addStruct(struct, 1);
  }

  public final int addStruct(Struct struct, int length) throws MPIException {
    return addData(struct.getType(), length);
  }

  public final int addData(Datatype type) throws MPIException {
    return addData(type, 1);
  }

  public final int addData(Datatype type, int length) throws MPIException {
    return Errors.get(() -> add(type, length));
  }

  private int add(Datatype fieldType, int length) {
    checkOpen();
    int offset = end;
    end = Math.toIntExact(offset + length * Datatype.library(fieldType).extent());
    fields.add(new Field(fieldType, offset, length));
    return offset;
  }

  private void checkOpen() {
    if (type != null) {
      throw new IllegalStateException(
          "This struct is in use, so its fields are fixed. Add them all first.");
    }
  }

  /** A live view of one item. A field is named by its offset, and an index counts its elements. */
  @SuppressWarnings("ClassCanBeStatic") // Subclasses' class files pass the outer instance.
  public abstract class Data {
    @SuppressWarnings("NullAway.Init") // Set before anyone sees the view.
    private ByteBuffer buffer;

    private int start;

    public Data() {}

    /** The memory from this item on. */
    public final ByteBuffer getBuffer() {
      return Buffers.from(buffer, start);
    }

    /** The memory from a field on. */
    protected final ByteBuffer getBuffer(Datatype type, int field) {
      return Buffers.from(buffer, start + field);
    }

    /** The memory from one element of a field on. */
    protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
      return Buffers.from(
          buffer, at(field, index, Errors.get(() -> Datatype.library(type).extent())));
    }

    /** A view of a nested struct. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field) {
      return getData(struct, field, 0);
    }

    /** A view of one of several nested structs. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    protected final <S extends Struct, D extends Struct.Data> D getData(
        S struct, int field, int index) {
      Struct nested = struct;
      return nested.view(buffer, at(field, index, Errors.unchecked(nested::getExtent)));
    }

    protected final byte getByte(int field) {
      return getByte(field, 0);
    }

    protected final byte getByte(int field, int index) {
      return buffer.get(at(field, index, Byte.BYTES));
    }

    protected final void putByte(int field, byte value) {
      putByte(field, 0, value);
    }

    protected final void putByte(int field, int index, byte value) {
      buffer.put(at(field, index, Byte.BYTES), value);
    }

    protected final char getChar(int field) {
      return getChar(field, 0);
    }

    protected final char getChar(int field, int index) {
      return buffer.getChar(at(field, index, Character.BYTES));
    }

    protected final void putChar(int field, char value) {
      putChar(field, 0, value);
    }

    protected final void putChar(int field, int index, char value) {
      buffer.putChar(at(field, index, Character.BYTES), value);
    }

    protected final short getShort(int field) {
      return getShort(field, 0);
    }

    protected final short getShort(int field, int index) {
      return buffer.getShort(at(field, index, Short.BYTES));
    }

    protected final void putShort(int field, short value) {
      putShort(field, 0, value);
    }

    protected final void putShort(int field, int index, short value) {
      buffer.putShort(at(field, index, Short.BYTES), value);
    }

    protected final int getInt(int field) {
      return getInt(field, 0);
    }

    protected final int getInt(int field, int index) {
      return buffer.getInt(at(field, index, Integer.BYTES));
    }

    protected final void putInt(int field, int value) {
      putInt(field, 0, value);
    }

    protected final void putInt(int field, int index, int value) {
      buffer.putInt(at(field, index, Integer.BYTES), value);
    }

    protected final long getLong(int field) {
      return getLong(field, 0);
    }

    protected final long getLong(int field, int index) {
      return buffer.getLong(at(field, index, Long.BYTES));
    }

    protected final void putLong(int field, long value) {
      putLong(field, 0, value);
    }

    protected final void putLong(int field, int index, long value) {
      buffer.putLong(at(field, index, Long.BYTES), value);
    }

    protected final float getFloat(int field) {
      return getFloat(field, 0);
    }

    protected final float getFloat(int field, int index) {
      return buffer.getFloat(at(field, index, Float.BYTES));
    }

    protected final void putFloat(int field, float value) {
      putFloat(field, 0, value);
    }

    protected final void putFloat(int field, int index, float value) {
      buffer.putFloat(at(field, index, Float.BYTES), value);
    }

    protected final double getDouble(int field) {
      return getDouble(field, 0);
    }

    protected final double getDouble(int field, int index) {
      return buffer.getDouble(at(field, index, Double.BYTES));
    }

    protected final void putDouble(int field, double value) {
      putDouble(field, 0, value);
    }

    protected final void putDouble(int field, int index, double value) {
      buffer.putDouble(at(field, index, Double.BYTES), value);
    }

    private int at(int field, int index, long size) {
      return Math.toIntExact(index * size + start + field);
    }
  }
}
