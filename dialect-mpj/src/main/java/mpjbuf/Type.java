package mpjbuf;

/** The kind of a message's elements, as its status gives it. */
public class Type {
  public static final Type BYTE = new Type(0);
  public static final Type CHAR = new Type(1);
  public static final Type SHORT = new Type(2);
  public static final Type BOOLEAN = new Type(3);
  public static final Type INT = new Type(4);
  public static final Type LONG = new Type(5);
  public static final Type FLOAT = new Type(6);
  public static final Type DOUBLE = new Type(7);
  public static final Type OBJECT = new Type(8);
  public static final Type UNDEFINED = new Type(17);

  private final int code;

  private Type(int code) {
    this.code = code;
  }

  /** MPJ's number for this kind. */
  public int getCode() {
    return code;
  }
}
