package org.gamelan.cursor;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.DatatypeErrors;

/** Builds the codec of each record class from its accessors and its canonical constructor. */
final class RecordCodecs extends ClassValue<RecordCodec> {
  static final RecordCodecs ALL = new RecordCodecs();

  /**
   * How a value is packed at a fixed distance from its outermost record's position.
   *
   * @param write (byte[], int position, value) void
   * @param read (byte[], int position) value
   * @param end the distance at which the next value starts
   */
  private record Packing(MethodHandle write, MethodHandle read, int end) {}

  private RecordCodecs() {}

  @Override
  protected RecordCodec computeValue(Class<?> type) {
    try {
      Packing packing = record(type, 0);
      MethodHandle write =
          packing.write.asType(methodType(void.class, byte[].class, int.class, Object.class));
      MethodHandle read = packing.read.asType(methodType(Object.class, byte[].class, int.class));
      return (RecordCodec) Clones.instantiate(RecordLoops.class, List.of(write, read, type));
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      throw DatatypeErrors.inaccessibleRecord(type, e);
    } catch (IllegalArgumentException e) {
      throw DatatypeErrors.unsuitableRecord(type, "it has too many components: nest some");
    }
  }

  private static Packing record(Class<?> type, int start) throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    Constructor<?> canonical =
        type.getDeclaredConstructor(
            Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    canonical.setAccessible(true);
    MethodHandle read = MethodHandles.lookup().unreflectConstructor(canonical);
    read = MethodHandles.dropArguments(read, components.length, byte[].class, int.class);
    MethodHandle write = MethodHandles.empty(methodType(void.class, byte[].class, int.class, type));
    var reads = new MethodHandle[components.length];
    int end = start;
    for (int i = 0; i < components.length; i++) {
      Class<?> member = components[i].getType();
      Packing packing = member.isRecord() ? record(member, end) : primitive(member, end);
      Method accessor = components[i].getAccessor();
      accessor.setAccessible(true);
      MethodHandle get = MethodHandles.lookup().unreflect(accessor);
      write =
          MethodHandles.foldArguments(MethodHandles.filterArguments(packing.write, 2, get), write);
      reads[i] = packing.read;
      end = packing.end;
    }
    for (int i = components.length - 1; i >= 0; i--) {
      read = MethodHandles.foldArguments(read, i, reads[i]);
    }
    return new Packing(write, read, end);
  }

  private static Packing primitive(Class<?> type, int start) throws ReflectiveOperationException {
    int size = Basic.of(type).size();
    MethodHandle write;
    MethodHandle read;
    if (size > 1) {
      write = Elements.view(type).toMethodHandle(AccessMode.SET);
      read = Elements.view(type).toMethodHandle(AccessMode.GET);
    } else {
      write = MethodHandles.arrayElementSetter(byte[].class);
      read = MethodHandles.arrayElementGetter(byte[].class);
    }
    if (type == boolean.class) {
      write = MethodHandles.explicitCastArguments(write, write.type().changeParameterType(2, type));
      MethodHandle isTrue =
          MethodHandles.lookup()
              .findStatic(RecordCodecs.class, "isTrue", methodType(boolean.class, byte.class));
      read = MethodHandles.filterReturnValue(read, isTrue);
    }
    MethodHandle sum =
        MethodHandles.lookup()
            .findStatic(Integer.class, "sum", methodType(int.class, int.class, int.class));
    MethodHandle shift = MethodHandles.insertArguments(sum, 1, start);
    return new Packing(
        MethodHandles.filterArguments(write, 1, shift),
        MethodHandles.filterArguments(read, 1, shift),
        start + size);
  }

  static boolean isTrue(byte value) {
    return value != 0;
  }
}
