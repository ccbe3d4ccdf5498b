package org.gamelan.benchmarks;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** An MPI library, or one API of Gamelan. {@link Installer} knows how to launch each. */
enum Contender {
  GAMELAN("Gamelan", false),
  OPENMPI_DIALECT("Open MPI dialect", false),
  MPJ_DIALECT("MPJ dialect", false),
  MPJ_EXPRESS("MPJ Express", false),
  OPENMPI("Open MPI", true),
  MPICH("MPICH", true),
  INTEL("Intel MPI", true);

  final String label;
  final boolean isC;

  Contender(String label, boolean isC) {
    this.label = label;
    this.isC = isC;
  }

  /**
   * Those of a race that the others are measured against: the C libraries, or else MPJ Express, or
   * else Gamelan's own API.
   */
  static List<Contender> yardsticks(Collection<Contender> racing) {
    List<Contender> inC = racing.stream().filter(contender -> contender.isC).toList();
    return inC.isEmpty()
        ? Stream.of(MPJ_EXPRESS, GAMELAN).filter(racing::contains).limit(1).toList()
        : inC;
  }
}
