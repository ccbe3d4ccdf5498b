package org.gamelan.datatype;

import java.lang.foreign.AddressLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.UnionLayout;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.RecordComponent;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.DatatypeErrors;

/** Datatypes that Java's own descriptions of data imply: records and memory layouts. */
final class JavaTypes {
  private static final int MAX_RECORD_BYTES = 1 << 16;

  private static final ClassValue<Datatype> RECORDS =
      new ClassValue<>() {
        @Override
        protected Datatype computeValue(Class<?> type) {
          return describe(type, new HashSet<>());
        }
      };

  private JavaTypes() {}

  static Datatype ofRecord(Class<?> type) {
    return RECORDS.get(type);
  }

  private static Datatype describe(Class<?> type, Set<Class<?>> enclosing) {
    if (!type.isRecord()) {
      throw DatatypeErrors.unsuitableRecord(type, "it is not a record class");
    } else if (!enclosing.add(type)) {
      throw DatatypeErrors.unsuitableRecord(type, "it contains itself");
    }
    RecordComponent[] components = type.getRecordComponents();
    var types = new Datatype[components.length];
    var offsets = new long[components.length];
    long end = 0;
    for (int i = 0; i < components.length; i++) {
      Class<?> member = components[i].getType();
      if (!member.isPrimitive() && !member.isRecord()) {
        throw DatatypeErrors.unsuitableRecord(
            type, "its component " + components[i].getName() + " is a " + member.getTypeName());
      }
      types[i] = member.isRecord() ? describe(member, enclosing) : Datatype.of(Basic.of(member));
      offsets[i] = end + Math.floorMod(-end, types[i].layout().alignment());
      end = offsets[i] + types[i].extent();
    }
    if (end == 0 || end > MAX_RECORD_BYTES) {
      throw DatatypeErrors.unsuitableRecord(
          type, "it has " + end + " bytes, outside the limits of 1 and " + MAX_RECORD_BYTES);
    }
    enclosing.remove(type);
    Datatype struct = struct(offsets, types);
    // A nested record at the end keeps its own padding, as in C.
    long extent = end + Math.floorMod(-end, struct.layout().alignment());
    return (struct.extent() == extent ? struct : struct.resized(0, extent)).asRecord(type);
  }

  static Datatype ofLayout(MemoryLayout layout) {
    return switch (layout) {
      case ValueLayout value -> ofValue(value);
      case SequenceLayout all -> ofLayout(all.elementLayout()).contiguous(all.elementCount());
      case PaddingLayout padding -> Datatype.BYTE.contiguous(0).resized(0, padding.byteSize());
      case StructLayout struct -> ofStruct(struct);
      case UnionLayout union ->
          throw DatatypeErrors.unsuitableLayout(union, "it is a union. Use one of its members.");
    };
  }

  private static Datatype ofValue(ValueLayout value) {
    if (value instanceof AddressLayout) {
      throw DatatypeErrors.unsuitableLayout(
          value, "an address means nothing to another process. Make it padding, or a JAVA_LONG.");
    } else if (value.byteSize() > 1 && !value.order().equals(ByteOrder.nativeOrder())) {
      throw DatatypeErrors.unsuitableLayout(
          value, "its byte order is not native. Keep such data in a ByteBuffer of that order.");
    }
    return Datatype.of(Basic.of(value.carrier()));
  }

  private static Datatype ofStruct(StructLayout struct) {
    List<MemoryLayout> members = struct.memberLayouts();
    var types = new Datatype[members.size()];
    var offsets = new long[members.size()];
    int count = 0;
    long end = 0;
    for (MemoryLayout member : members) {
      if (!(member instanceof PaddingLayout)) {
        types[count] = ofLayout(member);
        offsets[count++] = end;
      }
      end += member.byteSize();
    }
    return struct(Arrays.copyOf(offsets, count), Arrays.copyOf(types, count)).resized(0, end);
  }

  private static Datatype struct(long[] offsets, Datatype[] types) {
    var ones = new long[types.length];
    Arrays.fill(ones, 1);
    return Datatype.struct(ones, offsets, types);
  }
}
