package org.gamelan.codec;

import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds classes as the receiving code would: in the loader of the class that it expects, then the
 * thread's context loader, then the loaders of the callers on the stack.
 */
final class Classes {
  private static final StackWalker CALLERS =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private static final int MOST_REMEMBERED = 16;

  private static final ClassValue<Classes> OF_EXPECTED =
      new ClassValue<>() {
        @Override
        protected Classes computeValue(Class<?> type) {
          return new Classes(MethodType.methodType(type).wrap().returnType());
        }
      };

  private final Class<?> expected;

  /** Forms that have come before. A race only loses one. */
  private volatile NamedForm[] remembered = {};

  private Classes(Class<?> expected) {
    this.expected = expected;
  }

  /** For a receiver that expects that class, or its box. Thread-safe. */
  static Classes expecting(Class<?> type) {
    return OF_EXPECTED.get(type);
  }

  void checkExpected(Class<?> type) {
    if (!expected.isAssignableFrom(type)) {
      throw CodecErrors.wrongClass(type, expected);
    }
  }

  /** Reads the header of a form, which must be of the expected class. */
  NamedForm readForm(Input in) {
    for (NamedForm known : remembered) {
      if (in.skipIfNext(known.header)) {
        return known;
      }
    }
    return lookUpForm(in);
  }

  private NamedForm lookUpForm(Input in) {
    String name = in.readString();
    Class<?> type = find(name).orElseThrow(() -> CodecErrors.noSuchClass(name));
    checkExpected(type);
    NamedForm found = Forms.of(type);
    if (found == null || found.form.fingerprint() != in.readInt()) {
      throw CodecErrors.classDiffers(type);
    }
    NamedForm[] before = remembered;
    // What another loader gave depends on the thread and its callers.
    if (type.getClassLoader() == expected.getClassLoader() && before.length < MOST_REMEMBERED) {
      NamedForm[] after = Arrays.copyOf(before, before.length + 1);
      after[before.length] = found;
      remembered = after;
    }
    return found;
  }

  /** It does not initialize the class. */
  Optional<Class<?>> find(String name) {
    if (name.equals(expected.getName())) {
      return Optional.of(expected);
    }
    ClassLoader own = expected.getClassLoader();
    return Optional.<Class<?>>ofNullable(Class.forPrimitiveName(name))
        .or(() -> own == null ? Optional.empty() : load(name, own))
        .or(() -> load(name, Thread.currentThread().getContextClassLoader()))
        .or(() -> loadAsCallers(name));
  }

  private static Optional<Class<?>> loadAsCallers(String name) {
    return CALLERS.walk(
        frames ->
            frames
                .map(frame -> frame.getDeclaringClass().getClassLoader())
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(loader -> load(name, loader).stream())
                .findFirst());
  }

  private static Optional<Class<?>> load(String name, @Nullable ClassLoader loader) {
    try {
      return Optional.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }
}
