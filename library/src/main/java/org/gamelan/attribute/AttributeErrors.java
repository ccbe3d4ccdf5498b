package org.gamelan.attribute;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** What can go wrong with an attribute. */
final class AttributeErrors {
  private AttributeErrors() {}

  static MpiException closedKey() {
    return new MpiException(
        ErrorClass.KEYVAL,
        "this attribute key has been closed, so nothing more can be set with it. Close it later.");
  }

  static MpiException predefinedKey() {
    return new MpiException(
        ErrorClass.KEYVAL,
        "this attribute is predefined, and can only be read. Create a key of your own.");
  }

  static MpiException callbackFailed(String callback, RuntimeException cause) {
    return new MpiException(
        cause instanceof MpiException known ? known.errorClass() : ErrorClass.OTHER,
        "the %s callback of an attribute threw %s".formatted(callback, cause),
        cause);
  }
}
