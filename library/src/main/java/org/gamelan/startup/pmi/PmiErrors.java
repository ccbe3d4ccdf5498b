package org.gamelan.startup.pmi;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** The errors of talking to a launcher. */
final class PmiErrors {
  private PmiErrors() {}

  static MpiException unreachable(String address, Exception cause) {
    return new MpiException(
        ErrorClass.OTHER,
        "cannot reach the launcher at PMI_PORT=%s (%s). If no launcher started this process, unset it."
            .formatted(address, cause));
  }

  static MpiException noNumber(String variable) {
    return new MpiException(
        ErrorClass.OTHER,
        "the launcher has not set %s to a number. Check that no wrapper script changes it."
            .formatted(variable));
  }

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
