package org.gamelan.datatype;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.gamelan.datatype.layout.BufferErrors;
import org.gamelan.datatype.layout.Overlap;

/** Names the two fields of an overlap as the user's constructor call numbered them. */
final class OverlapWords {
  private OverlapWords() {}

  /** Describes an overlap among so many items, if there is one. */
  static Optional<String> find(Datatype type, long count) {
    Constructors.checkCount("the count", count);
    try {
      return Optional.ofNullable(type.layout().overlap(count)).map(at -> describe(type, at));
    } catch (ArithmeticException e) {
      throw BufferErrors.overflow(count, type);
    }
  }

  private static String describe(Datatype type, Overlap overlap) {
    boolean sameItem = overlap.first() / type.size() == overlap.second() / type.size();
    return name(type, overlap.first(), sameItem)
        + " and "
        + name(type, overlap.second(), sameItem)
        + " overlap at byte "
        + overlap.offset();
  }

  private static String name(Datatype type, long position, boolean sameItem) {
    return (sameItem ? "" : "item " + position / type.size() + ", ")
        + path(type, position % type.size())
        + " ("
        + type.layout().basicAt(position % type.size())
        + ")";
  }

  private static String path(Datatype type, long position) {
    return switch (type.construction()) {
      case Construction.Duplicate c -> path(c.element(), position);
      case Construction.Resized c -> path(c.element(), position);
      case Construction.Struct c -> {
        IntToLongFunction sizes = i -> c.blockLengths().get(i) * c.types().get(i).size();
        int field = 0;
        long inside = position;
        for (; inside >= sizes.applyAsLong(field); field++) {
          inside -= sizes.applyAsLong(field);
        }
        yield within("field " + field, c.types().get(field), inside);
      }
      case Construction.Indexed c -> block(c.blockLengths(), c.element(), position);
      case Construction.Hindexed c -> block(c.blockLengths(), c.element(), position);
      case Construction.IndexedBlock c -> block(c.blockLength(), c.element(), position);
      case Construction.HindexedBlock c -> block(c.blockLength(), c.element(), position);
      case Construction.Vector c -> block(c.blockLength(), c.element(), position);
      case Construction.Hvector c -> block(c.blockLength(), c.element(), position);
      case Construction.Contiguous c -> block(1, c.element(), position);
      default -> "element " + type.layout().elementAt(position);
    };
  }

  private static String block(long length, Datatype element, long position) {
    return within("block " + position / (length * element.size()), element, position);
  }

  private static String block(List<Long> lengths, Datatype element, long position) {
    int block = 0;
    for (long left = position / element.size(); left >= lengths.get(block); block++) {
      left -= lengths.get(block);
    }
    return within("block " + block, element, position);
  }

  private static String within(String place, Datatype element, long position) {
    return element.isPredefined() ? place : place + ", " + path(element, position % element.size());
  }
}
