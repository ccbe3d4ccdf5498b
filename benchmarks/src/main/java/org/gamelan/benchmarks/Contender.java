package org.gamelan.benchmarks;

/** An MPI library, or one API of Gamelan. {@link Installer} knows how to launch each. */
enum Contender {
  GAMELAN("Gamelan", false),
  OPENMPI("Open MPI", true),
  MPICH("MPICH", true),
  INTEL("Intel MPI", true);

  final String label;
  final boolean isC;

  Contender(String label, boolean isC) {
    this.label = label;
    this.isC = isC;
  }
}
