package org.gamelan.launcher;

/** The two {@code import mpi.*} APIs. A class path can hold only one. */
public enum Dialect {
  OPENMPI("mpi.jar", "Open MPI's Java bindings", "mpiexec"),
  MPJ("mpj.jar", "MPJ Express", "mpjrun");

  private final String jarName;
  private final String home;
  private final String launcher;

  Dialect(String jarName, String home, String launcher) {
    this.jarName = jarName;
    this.home = home;
    this.launcher = launcher;
  }

  String jarName() {
    return jarName;
  }

  /** The command that runs its programs. */
  public String launcher() {
    return launcher;
  }

  public Dialect other() {
    return this == MPJ ? OPENMPI : MPJ;
  }

  /** What to tell someone who ran a program of this dialect with the other. */
  public String advice() {
    return "This program is written for " + home + ". Start it with " + launcher + ".";
  }
}
