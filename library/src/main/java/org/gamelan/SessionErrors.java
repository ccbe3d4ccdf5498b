package org.gamelan;

import java.util.List;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Mistakes with sessions. */
final class SessionErrors {
  private SessionErrors() {}

  static MpiException closed() {
    return new MpiException(
        ErrorClass.SESSION, "this session has been closed. Close it after its last use.");
  }

  static MpiException noSuchSet(String name, List<String> known) {
    return new MpiException(
        ErrorClass.ARG,
        "there is no process set \"%.80s\". Give one of %s.".formatted(name, known));
  }

  static MpiException notAMember() {
    return new MpiException(
        ErrorClass.GROUP,
        "this rank is not in the local group. Only the members of the two groups make this call, and each gives its own group first.");
  }

  static MpiException noWorld() {
    return new MpiException(
        ErrorClass.COMM,
        "this rank has sessions, but no Mpi. Use the communicator's session, or call Mpi.start().");
  }
}
