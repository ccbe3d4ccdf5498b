package org.gamelan.messaging;

import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** The communicator, window or file that an operation was started on. */
public interface Caller {
  Engine engine();

  /** Names the rank and the call, runs the error handler, and returns the exception to throw. */
  MpiException report(String call, MpiException error);

  /** The context whose ranks its operations name, if there is one. */
  default @Nullable Context context() {
    return null;
  }
}
