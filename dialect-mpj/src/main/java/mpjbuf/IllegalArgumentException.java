package mpjbuf;

/** Programs import and throw this, often in place of the JDK's class of the same name. */
@SuppressWarnings("JavaLangClash")
public class IllegalArgumentException extends BufferException {
  private static final long serialVersionUID = 1;

  public IllegalArgumentException() {}

  public IllegalArgumentException(String message) {
    super(message);
  }
}
