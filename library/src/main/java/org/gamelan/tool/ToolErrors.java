package org.gamelan.tool;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Mistakes with the tool interface. */
final class ToolErrors {
  private ToolErrors() {}

  static MpiException closed(String what) {
    return new MpiException(
        ErrorClass.ARG, "this %s has been closed. Close it after its last use.".formatted(what));
  }

  static MpiException isLevel(Counter counter, String deed) {
    return new MpiException(
        ErrorClass.UNSUPPORTED_OPERATION,
        "%s is a level, so its meter cannot be %s. Just read it.".formatted(counter, deed));
  }

  static MpiException listenerThrew(Throwable thrown) {
    return new MpiException(
        ErrorClass.OTHER, "a listener threw " + thrown + ", and heard no more events.", thrown);
  }
}
