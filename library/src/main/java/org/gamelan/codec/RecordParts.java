package org.gamelan.codec;

import static java.lang.invoke.MethodType.genericMethodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes the records of one class apart, and puts them together with the canonical constructor. */
final class RecordParts {
  private static final ClassValue<Optional<RecordParts>> KNOWN =
      new ClassValue<>() {
        @Override
        protected Optional<RecordParts> computeValue(Class<?> type) {
          try {
            return type.isRecord()
                ? Optional.of(new RecordParts(type)).filter(RecordParts::open)
                : Optional.empty();
          } catch (ReflectiveOperationException e) {
            throw CodecErrors.cannotWrite(e);
          }
        }
      };

  private final Constructor<?> canonical;
  private final Field[] fields;
  private final int fingerprint;

  private RecordParts(Class<?> type) throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    canonical =
        type.getDeclaredConstructor(
            Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    fields = new Field[components.length];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = type.getDeclaredField(components[i].getName());
    }
    fingerprint = Arrays.toString(components).hashCode();
  }

  /** Null unless the class is a record that is open to this library. */
  static @Nullable RecordParts of(Class<?> type) {
    return KNOWN.get(type).orElse(null);
  }

  private boolean open() {
    return canonical.trySetAccessible()
        && Arrays.stream(fields).allMatch(AccessibleObject::trySetAccessible);
  }

  Class<?> type() {
    return canonical.getDeclaringClass();
  }

  /** A hash of the components' types and names. */
  int fingerprint() {
    return fingerprint;
  }

  /** What {@link #split} does for one component: (Object) Object. */
  MethodHandle getter(int component) throws IllegalAccessException {
    return MethodHandles.lookup().unreflectGetter(fields[component]).asType(genericMethodType(1));
  }

  /** What {@link #join} does, with an Object for each component. */
  MethodHandle constructor() throws IllegalAccessException {
    return MethodHandles.lookup()
        .unreflectConstructor(canonical)
        .asType(genericMethodType(fields.length));
  }

  @Nullable Object[] split(Object value) {
    @Nullable Object[] components = new Object[fields.length];
    try {
      for (int i = 0; i < components.length; i++) {
        components[i] = fields[i].get(value);
      }
    } catch (IllegalAccessException e) {
      throw CodecErrors.cannotWrite(e);
    }
    return components;
  }

  Object join(@Nullable Object[] components) {
    try {
      return canonical.newInstance(components);
    } catch (InvocationTargetException e) {
      throw CodecErrors.cannotRead(e.getTargetException());
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw CodecErrors.cannotRead(e);
    }
  }
}
