package org.gamelan.cursor;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.gamelan.datatype.layout.BufferErrors;

/** A template for {@link Clones}: with constant handles, accessors and constructor are inlined. */
final class RecordLoops implements RecordCodec {
  private static final MethodHandle WRITE = handle(0);
  private static final MethodHandle READ = handle(1);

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
    try {
      for (int i = 0; i < count; i++, index += step, position += spacing) {
        records[index] = (Object) READ.invokeExact(from, position);
      }
    } catch (Throwable e) {
      throw BufferErrors.badRecord(records, index, false, e);
    }
  }
}
