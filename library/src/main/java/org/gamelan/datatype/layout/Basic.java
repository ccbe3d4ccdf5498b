package org.gamelan.datatype.layout;

/** The types that a type map is made of. A set of them is an int with each one's {@link #bit}. */
public enum Basic {
  BYTE(1, byte.class),
  UNSIGNED_BYTE(1, byte.class),
  PACKED(1, byte.class),
  BOOLEAN(1, boolean.class),
  CHAR(2, char.class),
  SHORT(2, short.class),
  UNSIGNED_SHORT(2, short.class),
  INT(4, int.class),
  UNSIGNED_INT(4, int.class),
  LONG(8, long.class),
  UNSIGNED_LONG(8, long.class),
  FLOAT(4, float.class),
  DOUBLE(8, double.class),
  FLOAT_COMPLEX(8, float.class),
  DOUBLE_COMPLEX(16, double.class),

  /** A byte of an encoded object. */
  SERIALIZED(1, byte.class);

  /** The set of types that stand for raw bytes, and so match anything. */
  public static final int UNTYPED = BYTE.bit() | UNSIGNED_BYTE.bit() | PACKED.bit();

  private static final Basic[] ALL = values();

  private final int size;
  private final int shift;
  private final Class<?> carrier;

  Basic(int size, Class<?> carrier) {
    this.size = size;
    this.shift = Integer.numberOfTrailingZeros(size);
    this.carrier = carrier;
  }

  /** The type that a Java primitive has by default. */
  public static Basic of(Class<?> primitive) {
    for (Basic basic : ALL) {
      if (basic.carrier == primitive) {
        return basic;
      }
    }
    throw new IllegalArgumentException(primitive + " is not a primitive type");
  }

  /** The first member of a set that is not empty. */
  public static Basic first(int set) {
    return ALL[Integer.numberOfTrailingZeros(set)];
  }

  public static Basic ofCode(int code) {
    return ALL[code];
  }

  /** A small number for tables and for the wire. */
  @SuppressWarnings("EnumOrdinal") // every rank runs the same library
  public int code() {
    return ordinal();
  }

  public int bit() {
    return 1 << code();
  }

  public int size() {
    return size;
  }

  /** The base-2 logarithm of the size. */
  public int shift() {
    return shift;
  }

  /** The size of one number, which is the unit of alignment and of byte order. */
  public int width() {
    return this == FLOAT_COMPLEX || this == DOUBLE_COMPLEX ? size / 2 : size;
  }

  /** The Java primitive that holds one number of this type. */
  public Class<?> carrier() {
    return carrier;
  }

  /** The set of types that an array of this type can hold. */
  public int holds() {
    int others =
        switch (this) {
          case BYTE -> -1;
          case CHAR, SHORT -> UNSIGNED_SHORT.bit();
          case INT -> UNSIGNED_INT.bit();
          case LONG -> UNSIGNED_LONG.bit();
          case FLOAT -> FLOAT_COMPLEX.bit();
          case DOUBLE -> DOUBLE_COMPLEX.bit();
          default -> 0;
        };
    return bit() | others | UNTYPED;
  }
}
