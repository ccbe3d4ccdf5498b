package org.gamelan.codec;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.gamelan.error.MpiException;

/**
 * The loops of a {@link RecordForm}, unrolled into one method handle each. The compiler then sees
 * the fields, their forms and the constructor as constants, and boxes nothing.
 */
final class RecordHandles {
  /** A method handle takes at most 255 words of arguments. */
  static final int MOST_COMPONENTS = 100;

  private final MethodHandle write;
  private final MethodHandle read;

  RecordHandles(RecordParts parts, List<Form> forms) {
    try {
      var lookup = MethodHandles.lookup();
      var writing = methodType(void.class, Object.class, Output.class);
      var reading = methodType(Object.class, Input.class);
      MethodHandle all = MethodHandles.empty(writing);
      var readers = new MethodHandle[forms.size()];
      for (int i = 0; i < readers.length; i++) {
        MethodHandle one = lookup.bind(forms.get(i), "writeNullable", writing);
        all =
            MethodHandles.foldArguments(
                MethodHandles.filterArguments(one, 0, parts.getter(i)), all);
        readers[i] = lookup.bind(forms.get(i), "readNullable", reading);
      }
      write = all;
      read =
          MethodHandles.permuteArguments(
              MethodHandles.filterArguments(parts.constructor(), 0, readers),
              reading,
              new int[readers.length]);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot unroll the form of " + parts.type(), e);
    }
  }

  void write(Object value, Output out) {
    try {
      write.invokeExact(value, out);
    } catch (MpiException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw CodecErrors.cannotWrite(e);
    }
  }

  Object read(Input in) {
    try {
      return (Object) read.invokeExact(in);
    } catch (MpiException | VirtualMachineError e) {
      throw e;
    } catch (Throwable e) {
      throw CodecErrors.cannotRead(e);
    }
  }
}
