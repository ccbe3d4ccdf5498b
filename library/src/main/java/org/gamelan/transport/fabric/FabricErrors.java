package org.gamelan.transport.fabric;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;

/** What can go wrong with the site's library. */
public final class FabricErrors {
  private FabricErrors() {}

  static MpiException needsLinux() {
    return failure(
        "the fabric transport needs Linux, and %s unset.".formatted(Setting.OS.variable()));
  }

  static MpiException cannotLoad(String name, boolean exists) {
    return failure(
        exists
            ? "the fabric's library %s could not be loaded. It is no library for this machine, or needs one that is missing: \"ldd %s\" shows which."
                .formatted(name, name)
            : "the fabric's library %s was not found. Load the site's MPI module, or set %s to its %s."
                .formatted(name, Setting.FABRIC_LIBRARY.variable(), AbiLibrary.FILE));
  }

  static MpiException lacks(String name, String function) {
    return notStandard(name, "has no " + function);
  }

  static MpiException otherAbi(String name, int version) {
    return notStandard(name, version < 0 ? "has its vendor's own" : "has version " + version);
  }

  private static MpiException notStandard(String name, String finding) {
    return failure(
        "the fabric needs version %d of the standard MPI ABI, but %s %s. Set %s to a %s, such as that of MPICH 5 or Intel MPI."
            .formatted(
                AbiLibrary.ABI_VERSION,
                name,
                finding,
                Setting.FABRIC_LIBRARY.variable(),
                AbiLibrary.FILE));
  }

  static MpiException cannotStart(String library, int code) {
    return failure(
        "%s failed to start, with error %d. Try a C program under the same launcher."
            .formatted(library, code));
  }

  static MpiException oneThreadOnly(String library) {
    return failure(
        "%s does not offer MPI_THREAD_SERIALIZED. Use a build of it with threads."
            .formatted(library));
  }

  /** The library has not found the job that the launcher has started. */
  public static MpiException wrongLauncher(String library, int started) {
    return failure(
        "%d ranks were started, but %s has not found them: it does not speak this launcher's protocol. Start the job with that library's own mpiexec, or with the --mpi option of srun that suits it."
            .formatted(started, library));
  }

  /** The job is meant to outlive its ranks. */
  public static MpiException notTolerant() {
    return failure("a fault-tolerant job cannot use the fabric, whose library needs every rank.");
  }

  static MpiException cannotServe() {
    return failure("no socket could be made for the fabric's library. Raise \"ulimit -n\".");
  }

  static MpiException failed(String library, String function, String reason) {
    return failure(
        "the fabric has failed in %s of %s: %s.".formatted(function, library, reason.strip()));
  }

  static MpiException hasExited(int rank) {
    return new MpiException(
        ErrorClass.OTHER,
        "MPI cannot start again, since rank %d is exiting. All ranks must start it equally often."
            .formatted(rank));
  }

  private static MpiException failure(String explanation) {
    return new MpiException(
        ErrorClass.OTHER,
        "%s With %s unset, ranks use TCP instead."
            .formatted(explanation, Setting.TRANSPORT.variable()));
  }
}
