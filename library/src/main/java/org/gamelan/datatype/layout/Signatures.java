package org.gamelan.datatype.layout;

import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Type signatures as the ints that travel in headers, beside the length. A sequence of one basic
 * type is that type's code, whatever its length; a mixed one is a large positive hash.
 */
public final class Signatures {
  /** Matches anything. */
  public static final int ANY = 0;

  /** No signature: it stands for one that depends on the length, or that ends inside an element. */
  public static final int NONE = -1;

  private static final int FIRST_HASH = 32;
  private static final int GROUPS_SHOWN = 12;

  private final StringJoiner text = new StringJoiner(", ");
  private @Nullable Basic groupType;
  private long groupBytes;
  private int groups;

  private Signatures() {}

  /** The signature of any sequence of this set of types, or NONE if the order matters. */
  static int ofSet(int basics) {
    if ((basics & ~Basic.UNTYPED) == 0 || (basics & Basic.PACKED.bit()) != 0) {
      return ANY;
    }
    return Integer.bitCount(basics) == 1 ? Integer.numberOfTrailingZeros(basics) : NONE;
  }

  /** Whether a signature is a hash, from which {@link #describe(int, long)} can tell nothing. */
  public static boolean isMixed(int signature) {
    return signature >= FIRST_HASH;
  }

  /** Whether data of equal lengths with these signatures is of the same types. */
  public static boolean match(int one, int other) {
    return one == other || one == ANY || other == ANY;
  }

  public static int of(Prefix prefix) {
    if (prefix.isCut()) {
      return NONE;
    }
    int uniform = ofSet(prefix.basics());
    long mixed = (prefix.hash() ^ (prefix.hash() >>> 32)) * 0xBF58476D1CE4E5B9L;
    return uniform != NONE ? uniform : Math.max(FIRST_HASH, (int) (mixed >>> 33));
  }

  /** What a signature was made from, if it has only one basic type. */
  public static Optional<String> describe(int signature, long bytes) {
    if (signature < 0 || signature >= Basic.values().length) {
      return Optional.empty();
    }
    return Optional.of(describe(Layout.of(Basic.ofCode(signature)).shape(), bytes));
  }

  /** The first bytes of a repeated shape in words, such as "1 INT, 6 DOUBLE". */
  public static String describe(Shape shape, long bytes) {
    if (bytes <= 0 || shape.size == 0) {
      return "nothing";
    }
    var words = new Signatures();
    words.append(shape, bytes);
    if (words.groups < GROUPS_SHOWN) {
      words.endGroup();
    } else {
      words.text.add("... (" + new Prefix().of(shape, bytes).elements() + " elements in all)");
    }
    return words.text.toString();
  }

  private void append(Shape shape, long bytes) {
    if (Integer.bitCount(shape.basics) == 1) {
      Basic basic = Basic.first(shape.basics);
      if (basic != groupType) {
        endGroup();
        groupType = basic;
      }
      groupBytes += bytes;
    } else if (shape instanceof Sequence sequence) {
      long left = bytes;
      for (int i = 0; left > 0 && groups < GROUPS_SHOWN; i = (i + 1) % sequence.parts.length) {
        append(sequence.parts[i], Math.min(left, sequence.parts[i].size));
        left -= sequence.parts[i].size;
      }
    } else {
      append(((Repeat) shape).item, bytes);
    }
  }

  private void endGroup() {
    if (groupType != null) {
      if (groupBytes >= groupType.size()) {
        text.add(groupBytes / groupType.size() + " " + groupType);
      }
      if (groupBytes % groupType.size() != 0) {
        text.add("part of 1 " + groupType);
      }
      groups++;
    }
    groupBytes = 0;
  }
}
