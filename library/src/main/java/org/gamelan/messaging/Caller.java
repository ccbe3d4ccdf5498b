package org.gamelan.messaging;

import org.gamelan.error.MpiException;

/** The communicator, window or file that an operation was started on. */
public interface Caller {
  Engine engine();

  /** Names the rank and the call, runs the error handler, and returns the exception to throw. */
  MpiException report(String call, MpiException error);
}
