package org.gamelan.cursor;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;

/**
 * Copies of a template class, each with constants of its own. The JIT profiles and compiles each
 * copy apart, so a loop that is written once stays fast however many kinds of data a program mixes.
 */
final class Clones {
  private Clones() {}

  /** An instance of a new hidden copy of the template, which is a top-level class here. */
  static Object instantiate(Class<?> template, List<?> constants) {
    try (InputStream code = template.getResourceAsStream(template.getSimpleName() + ".class")) {
      return instantiate(Objects.requireNonNull(code).readAllBytes(), constants);
    } catch (IOException e) {
      throw new LinkageError("cannot read " + template, e);
    }
  }

  /** An instance of a new hidden class of this package. */
  static Object instantiate(byte[] code, List<?> constants) {
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(code, constants, true)
          .lookupClass()
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot define a specialised loop", e);
    }
  }

  /** One of a copy's constants, or the fallback in the template itself. */
  static <T> T constant(MethodHandles.Lookup copy, int index, Class<T> type, T fallback) {
    try {
      T value = MethodHandles.classDataAt(copy, ConstantDescs.DEFAULT_NAME, type, index);
      return value == null ? fallback : value;
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read the constants of " + copy, e);
    }
  }
}
