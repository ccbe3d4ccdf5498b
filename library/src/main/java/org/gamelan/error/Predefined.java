package org.gamelan.error;

import java.io.PrintWriter;
import java.io.StringWriter;

/** The standard's own error handlers. */
enum Predefined implements ErrorHandler {
  THROW,
  FATAL,
  ABORT;

  @Override
  public void handle(ErrorSource source, MpiException error) {
    if (this != THROW) {
      var trace = new StringWriter();
      error.printStackTrace(new PrintWriter(trace));
      source.abort(1, trace.toString().strip());
    }
  }
}
