package org.gamelan.datatype.layout;

/**
 * Sums up a sequence of basic types as it is appended. The hash is the polynomial, modulo 2^64,
 * whose coefficients are the types; so it ignores how the sequence was described, and n copies of
 * anything take log n steps.
 */
public final class Prefix {
  /** Is 1 modulo 4, so that n copies lose only as many bits of hash as n has factors of two. */
  private static final long BASE = 0x9E3779B97F4A7C15L;

  private long hash;
  private long power = 1;
  private long elements;
  private int basics;
  private boolean cut;

  /** Becomes the summary of the first bytes of a shape that is repeated without end. */
  public Prefix of(Shape shape, long bytes) {
    hash = 0;
    power = 1;
    elements = 0;
    basics = 0;
    cut = false;
    Shape item = shape;
    long left = shape.size == 0 ? 0 : bytes;
    while (left > 0 && !cut) {
      add(item, left / item.size);
      left %= item.size;
      if (item instanceof Repeat repeat) {
        item = repeat.item;
      } else if (item instanceof Sequence sequence) {
        int last = Search.floor(sequence.positions, left);
        for (int i = 0; i < last; i++) {
          add(sequence.parts[i], 1);
        }
        left -= sequence.positions[last];
        item = sequence.parts[last];
      } else {
        Basic basic = ((Run) item).basic;
        add(basic, left >> basic.shift());
        cut = left % basic.size() != 0;
        left = 0;
      }
    }
    return this;
  }

  Prefix add(Basic basic, long count) {
    long code = (basic.bit() & Basic.UNTYPED) != 0 ? 1 : basic.code() + 1;
    return add(Long.rotateLeft(code * BASE, 29) * BASE, 1, basic.bit(), count);
  }

  Prefix add(Shape shape, long count) {
    return add(shape.hash, shape.elements, shape.basics, count);
  }

  private Prefix add(long itemHash, long itemElements, int itemBasics, long count) {
    long doubledHash = itemHash;
    long doubledPower = power(itemElements);
    for (long left = count; left > 0; left >>= 1) {
      if ((left & 1) != 0) {
        hash += power * doubledHash;
        power *= doubledPower;
      }
      doubledHash += doubledPower * doubledHash;
      doubledPower *= doubledPower;
    }
    elements += itemElements * count;
    basics |= count > 0 ? itemBasics : 0;
    return this;
  }

  private static long power(long exponent) {
    long result = 1;
    long square = BASE;
    for (long left = exponent; left > 0; left >>= 1) {
      result *= (left & 1) != 0 ? square : 1;
      square *= square;
    }
    return result;
  }

  /** The number of whole elements. */
  public long elements() {
    return elements;
  }

  /** Whether the bytes ended inside an element. */
  public boolean isCut() {
    return cut;
  }

  int basics() {
    return basics;
  }

  long hash() {
    return hash;
  }
}
