package org.gamelan.datatype;

import java.util.OptionalLong;
import org.gamelan.datatype.layout.DatatypeErrors;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.Prefix;

/**
 * Converts between a message's bytes and its items or basic elements. A partial one has no count.
 */
final class Counts {
  private Counts() {}

  static OptionalLong items(Layout layout, long bytes) {
    Constructors.checkCount("the number of bytes", bytes);
    long size = layout.size();
    if (size == 0) {
      return bytes == 0 ? OptionalLong.of(0) : OptionalLong.empty();
    }
    return bytes % size == 0 ? OptionalLong.of(bytes / size) : OptionalLong.empty();
  }

  static OptionalLong elements(Layout layout, long bytes) {
    Constructors.checkCount("the number of bytes", bytes);
    Prefix prefix = new Prefix().of(layout.shape(), bytes);
    return prefix.isCut() || (layout.size() == 0 && bytes > 0)
        ? OptionalLong.empty()
        : OptionalLong.of(prefix.elements());
  }

  static long bytes(Layout layout, long elements) {
    Constructors.checkCount("the number of elements", elements);
    try {
      return layout.bytesOfElements(elements);
    } catch (ArithmeticException e) {
      throw DatatypeErrors.overflow("message");
    }
  }
}
