package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Contender.GAMELAN;
import static org.gamelan.benchmarks.Contender.INTEL;
import static org.gamelan.benchmarks.Contender.MPICH;
import static org.gamelan.benchmarks.Contender.OPENMPI;

import java.util.List;
import java.util.regex.Pattern;

/** The rows of one table. {@link Catalogue} lists them all. */
record Suite(
    String name,
    int ranks,
    List<Row> rows,
    List<Contender> contenders,
    Medium medium,
    Trait trait) {
  /** What carries the bytes. */
  enum Medium {
    SHARED_MEMORY,
    /** With TCP over loopback beside it, which Open MPI needs between jobs. */
    BOTH,
    TCP,
    /** MPICH's way between hosts: UCX, which here copies through the kernel. */
    FABRIC
  }

  /** What is unusual about the ranks. */
  enum Trait {
    NONE,
    /** Two threads of each rank call MPI, so C asks for {@code MPI_THREAD_MULTIPLE}. */
    TWO_THREADS,
    /** Gamelan's are threads of one JVM. */
    RANKS_AS_THREADS,
    /** Gamelan's first make calls of all kinds, which spoils the compiler's profiles. */
    AFTER_MEDLEY
  }

  /** A suite for Gamelan and the C libraries. */
  Suite(String name, int ranks, List<Row> rows) {
    this(name, ranks, rows, List.of(GAMELAN, OPENMPI, MPICH, INTEL));
  }

  Suite(String name, int ranks, List<Row> rows, List<Contender> contenders) {
    this(name, ranks, rows, contenders, Medium.SHARED_MEMORY);
  }

  Suite(String name, int ranks, List<Row> rows, List<Contender> contenders, Medium medium) {
    this(name, ranks, rows, contenders, medium, Trait.NONE);
  }

  Suite with(Trait trait) {
    return new Suite(name, ranks, rows, contenders, medium, trait);
  }

  /** The rows whose names contain a match. */
  Suite only(Pattern filter) {
    return new Suite(
        name,
        ranks,
        rows.stream().filter(row -> filter.matcher(row.name()).find()).toList(),
        contenders,
        medium,
        trait);
  }

  /** Whether there are two ranks, between which the probe can measure. */
  boolean isProbed() {
    return ranks == 2 && rows.stream().noneMatch(Row::startsProcesses);
  }

  boolean isStartUp() {
    return rows.stream().anyMatch(row -> row.job().equals(Row.START_UP));
  }
}
