package org.gamelan.codec;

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

  private final Class<?> expected;

  Classes(Class<?> expected) {
    this.expected = expected;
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
