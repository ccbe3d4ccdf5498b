package org.gamelan.launcher;

/** The two {@code import mpi.*} APIs. A class path can hold only one. */
public enum Dialect {
  OPENMPI("mpi.jar"),
  MPJ("mpj.jar");

  private final String jarName;

  Dialect(String jarName) {
    this.jarName = jarName;
  }

  String jarName() {
    return jarName;
  }
}
