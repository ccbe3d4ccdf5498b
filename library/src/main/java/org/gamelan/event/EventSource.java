package org.gamelan.event;

import java.util.List;

/** A clock that times events (MPI 5.0, section 15.3.8). */
public enum EventSource {
  /** {@link System#nanoTime}. The events of one thread come in the order of their times. */
  JVM;

  /** Every source ({@code MPI_T_source_get_num}). */
  public static List<EventSource> all() {
    return List.of(values());
  }

  /** The clock's rate ({@code MPI_T_source_get_info}). */
  public long ticksPerSecond() {
    return 1_000_000_000;
  }

  /** The clock's reading ({@code MPI_T_source_get_timestamp}). */
  public long now() {
    return System.nanoTime();
  }
}
