package org.gamelan.startup.pmix;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;

/** The errors of joining a job through PMIx. */
final class PmixErrors {
  private static final String OTHER_WAYS =
      "; or start the job with srun --mpi=pmi2, or with Gamelan's mpiexec.";

  private PmixErrors() {}

  static MpiException noLibrary(String file) {
    return new MpiException(
        ErrorClass.OTHER,
        "%s cannot be loaded, and a launcher that speaks PMIx needs it. Name the site's libpmix in %s%s"
            .formatted(file, Setting.PMIX_LIBRARY.variable(), OTHER_WAYS));
  }

  static MpiException failed(String function, String status, String file) {
    return new MpiException(
        ErrorClass.OTHER,
        "%s of %s gave %s. If no other rank has failed, name the libpmix that the launcher uses in %s%s"
            .formatted(function, file, status, Setting.PMIX_LIBRARY.variable(), OTHER_WAYS));
  }
}
