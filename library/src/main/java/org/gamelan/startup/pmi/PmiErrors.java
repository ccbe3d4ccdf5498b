package org.gamelan.startup.pmi;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** The errors of talking to a launcher. */
final class PmiErrors {
  private PmiErrors() {}

  static MpiException refused(String request, PmiMessage reply) {
    return new MpiException(
        ErrorClass.OTHER,
        "the launcher answered \""
            + request
            + "\" with \""
            + reply
            + "\". Start the job with the mpiexec that came with this library.");
  }
}
