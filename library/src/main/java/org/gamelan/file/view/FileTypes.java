package org.gamelan.file.view;

import java.util.IdentityHashMap;
import java.util.function.ToLongFunction;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Layout;

/**
 * Builds a type again as it lies in a file, over elements of the file's sizes that need no
 * alignment. So displacements that count extents scale, and those in bytes stay.
 */
final class FileTypes {
  private static final int MOST_DEPTH = 500;

  private final ToLongFunction<Datatype> extents;

  /** Types share their parts. */
  private final IdentityHashMap<Layout, Datatype> built = new IdentityHashMap<>();

  private int depth;

  FileTypes(ToLongFunction<Datatype> extents) {
    this.extents = extents;
  }

  Datatype of(Datatype type) {
    Datatype known = built.get(type.layout());
    if (known == null) {
      if (++depth > MOST_DEPTH) {
        throw ViewErrors.tooDeep(MOST_DEPTH);
      }
      known = Replay.of(type, this::of, this::predefined);
      depth--;
      built.put(type.layout(), known);
    }
    return known;
  }

  /** One element, or the two of a pair side by side. */
  private Datatype predefined(Datatype type) {
    Layout layout = type.layout();
    Basic first = layout.basicAt(0);
    Datatype value = element(first);
    if (layout.size() == first.size()) {
      return value;
    }
    Datatype[] both = {value, element(layout.basicAt(first.size()))};
    return Datatype.struct(new long[] {1, 1}, new long[] {0, value.size()}, both);
  }

  private Datatype element(Basic basic) {
    return Datatype.BYTE.contiguous(extents.applyAsLong(Datatype.of(basic)));
  }
}
