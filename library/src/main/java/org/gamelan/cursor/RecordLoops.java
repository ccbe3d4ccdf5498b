package org.gamelan.cursor;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import org.gamelan.datatype.layout.BufferErrors;

/** A template for {@link Clones}: with constant handles, accessors and constructor are inlined. */
final class RecordLoops implements RecordCodec {
  private static final MethodHandle WRITE = handle(0);
  private static final MethodHandle READ = handle(1);
  private static final Class<?> TYPE =
      Clones.constant(MethodHandles.lookup(), 2, Class.class, Record.class);

  private static MethodHandle handle(int index) {
    return Clones.constant(
        MethodHandles.lookup(), index, MethodHandle.class, MethodHandles.zero(void.class));
  }

  @Override
  public void write(
      Object[] records, int index, int step, int count, byte[] to, int position, int spacing) {
    try {
      for (int i = 0; i < count; i++, index += step, position += spacing) {
        WRITE.invokeExact(to, position, records[index]);
      }
    } catch (Throwable e) {
      throw BufferErrors.badRecord(records, index, true, e);
    }
  }

  @Override
  public void read(
      Object[] records, int index, int step, int count, byte[] from, int position, int spacing) {
    // Stores into a new array skip the collector's barrier, which arraycopy then pays once.
    var made = (Object[]) Array.newInstance(TYPE, count);
    int i = 0;
    try {
      for (; i < count; i++, position += spacing) {
        made[i] = (Object) READ.invokeExact(from, position);
      }
    } catch (Throwable e) {
      throw BufferErrors.badRecord(records, index + i * step, false, e);
    }
    if (step == 1) {
      System.arraycopy(made, 0, records, index, count);
    } else {
      for (int k = 0; k < count; k++) {
        records[index + k * step] = made[k];
      }
    }
  }
}
