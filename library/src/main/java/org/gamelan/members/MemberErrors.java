package org.gamelan.members;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Errors that the calls built from collectives have in common. */
final class MemberErrors {
  private MemberErrors() {}

  static MpiException twoGroups() {
    return new MpiException(
        ErrorClass.COMM,
        "this call needs one group, but the communicator is an intercommunicator. Merge its groups first.");
  }

  /** A disagreement names the collective that was under way, which the user did not call. */
  static MpiException partOf(String call, MpiException step) {
    return step.errorClass() == ErrorClass.NOT_SAME
        ? new MpiException(
            ErrorClass.NOT_SAME,
            "%s On this rank, that was a step of %s.".formatted(step.explanation(), call),
            step.getCause())
        : step;
  }
}
