package org.gamelan.os;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** What the operating system can refuse. */
final class OsErrors {
  private OsErrors() {}

  static MpiException cannotCreate(long bytes, @Nullable Throwable cause) {
    return new MpiException(
        ErrorClass.NO_MEM,
        ("the system refused to map %,d bytes of shared memory. Raise the limits on address space,"
                + " file size and open files (ulimit -v, -f, -n).")
            .formatted(bytes),
        cause);
  }

  static MpiException cannotAttach(String name, @Nullable Throwable cause) {
    return new MpiException(
        ErrorClass.OTHER,
        ("another rank's shared memory, %s, cannot be opened. That rank may have died. If not:"
                + " the ranks of a host must run as one user and see each other's processes; where"
                + " they cannot, set GAMELAN_OS=portable and give them one temporary folder.")
            .formatted(name),
        cause);
  }
}
