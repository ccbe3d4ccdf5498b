package org.gamelan.codec;

import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the form of a class: primitives, strings, and arrays and records of those, have one. */
final class Forms {
  private record Simple<T>(Class<T> type, BiConsumer<Output, T> writer, Function<Input, T> reader)
      implements Form {
    @Override
    public void write(Object value, Output out) {
      writer.accept(out, type.cast(value));
    }

    @Override
    public Object read(Input in) {
      return reader.apply(in);
    }
  }

  private static final Map<Class<?>, Form> SIMPLE =
      Map.ofEntries(
          simple(String.class, Output::writeString, Input::readString),
          simple(Boolean.class, Output::writeBoolean, Input::readBoolean),
          simple(Byte.class, Output::writeByte, Input::readByte),
          simple(Short.class, (out, x) -> out.writeInt(x), in -> (short) in.readInt()),
          simple(Character.class, (out, x) -> out.writeInt(x), in -> (char) in.readInt()),
          simple(Integer.class, Output::writeInt, Input::readInt),
          simple(Long.class, Output::writeLong, Input::readLong),
          simple(
              Float.class,
              (out, x) -> out.writeInt(Float.floatToRawIntBits(x)),
              in -> Float.intBitsToFloat(in.readInt())),
          simple(
              Double.class,
              (out, x) -> out.writeLong(Double.doubleToRawLongBits(x)),
              in -> Double.longBitsToDouble(in.readLong())));

  private static final ClassValue<Optional<NamedForm>> KNOWN =
      new ClassValue<>() {
        @Override
        protected Optional<NamedForm> computeValue(Class<?> type) {
          Form form = build(type, new HashSet<>());
          return form == null ? Optional.empty() : Optional.of(new NamedForm(type, form));
        }
      };

  private Forms() {}

  /** Null if the class needs Java serialization. */
  static @Nullable NamedForm of(Class<?> type) {
    return KNOWN.get(type).orElse(null);
  }

  private static <T> Map.Entry<Class<?>, Form> simple(
      Class<T> type, BiConsumer<Output, T> writer, Function<Input, T> reader) {
    return Map.entry(type, new Simple<>(type, writer, reader));
  }

  private static @Nullable Form build(Class<?> type, Set<Class<?>> enclosing) {
    if (type.isArray()) {
      Class<?> element = type.getComponentType();
      Form form = build(element, enclosing);
      return form == null ? null : new ArrayForm(element, form);
    }
    return type.isRecord()
        ? buildRecord(type, enclosing)
        : SIMPLE.get(MethodType.methodType(type).wrap().returnType());
  }

  private static @Nullable Form buildRecord(Class<?> type, Set<Class<?>> enclosing) {
    RecordParts parts = RecordParts.of(type);
    if (parts == null || JavaSerialization.isCustomized(type) || !enclosing.add(type)) {
      return null;
    }
    var forms = new ArrayList<Form>();
    for (RecordComponent component : type.getRecordComponents()) {
      Form form = build(component.getType(), enclosing);
      if (form == null) {
        return null;
      }
      forms.add(form);
    }
    enclosing.remove(type);
    return new RecordForm(parts, forms);
  }
}
