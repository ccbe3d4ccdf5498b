package org.gamelan.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.gamelan.benchmarks.CondaPackages;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** The C libraries that these tests use. */
public enum CondaMpi {
  MPICH,
  OPENMPI;

  /** Installs them before any test's time limit begins. JUnit finds it as a service. */
  public static final class Installation implements LauncherSessionListener {
    @Override
    public void launcherSessionOpened(LauncherSession session) {
      for (CondaMpi mpi : values()) {
        try {
          mpi.prefix();
        } catch (IOException | InterruptedException e) {
          throw new IllegalStateException("could not install " + mpi, e);
        }
      }
    }
  }

  Path prefix() throws IOException, InterruptedException {
    return CondaPackages.install(name().toLowerCase(Locale.ROOT));
  }
}
