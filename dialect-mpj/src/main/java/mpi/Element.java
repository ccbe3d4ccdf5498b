package mpi;

import mpjbuf.Type;
import org.gamelan.datatype.Datatype;

/** What a datatype is built from: the elements of one class of array, and MPJ's unit of length. */
enum Element {
  NONE(-1, Datatype.BYTE, byte.class, Type.UNDEFINED),
  BYTE(1, Datatype.BYTE, byte.class, Type.BYTE),
  CHAR(2, Datatype.CHAR, char.class, Type.CHAR),
  SHORT(3, Datatype.SHORT, short.class, Type.SHORT),
  BOOLEAN(4, Datatype.BOOLEAN, boolean.class, Type.BOOLEAN),
  INT(5, Datatype.INT, int.class, Type.INT),
  LONG(6, Datatype.LONG, long.class, Type.LONG),
  FLOAT(7, Datatype.FLOAT, float.class, Type.FLOAT),
  DOUBLE(8, Datatype.DOUBLE, double.class, Type.DOUBLE),
  PACKED(9, Datatype.PACKED, byte.class, Type.UNDEFINED),

  /** In the library's datatypes, a byte stands for each object. */
  OBJECT(12, Datatype.BYTE, Object.class, Type.OBJECT);

  /** MPJ's number, as {@code Datatype.baseType} shows it. */
  final int code;

  @SuppressWarnings("ImmutableEnumChecker") // It is predefined.
  final Datatype library;

  final Class<?> arrayClass;

  @SuppressWarnings("ImmutableEnumChecker") // It is immutable.
  final Type kind;

  final int bytes;

  Element(int code, Datatype library, Class<?> carrier, Type kind) {
    this.code = code;
    this.library = library;
    this.arrayClass = carrier.arrayType();
    this.kind = kind;
    bytes = (int) library.size();
  }

  /** The element of arrays of that primitive, or of objects. */
  static Element of(Class<?> carrier) {
    for (Element element : values()) {
      if (element != NONE && element.arrayClass.getComponentType() == carrier) {
        return element;
      }
    }
    return OBJECT;
  }

  /** How many elements that many bytes hold. */
  long in(long length) {
    return length >> Integer.numberOfTrailingZeros(bytes);
  }
}
