package org.gamelan.benchmarks;

import org.gamelan.benchmarks.worker.Memory;

/**
 * A line of a table: a job of the workers, at one size, on one kind of memory.
 *
 * @param counted whether it is part of its suite's mean
 */
record Row(String name, String job, int bytes, Memory memory, boolean counted) {
  /** Not a job of the workers: a whole run that does nothing. */
  static final String START_UP = "start-up";

  static final String SPAWN = "spawn";

  static Row sized(String title, String job, int bytes, Memory memory) {
    return of(title + " " + size(bytes), job, bytes, memory);
  }

  static Row of(String title, String job, int bytes, Memory memory) {
    String name = memory == Memory.LIBRARY ? title : title + ", " + memory.label();
    return new Row(name, job, bytes, memory, true);
  }

  /** The same row, left out of the mean. */
  Row aside() {
    return new Row(name, job, bytes, memory, false);
  }

  /** Whether the cost of the calls shows in its time, beside that of copying. */
  boolean isShort() {
    return bytes <= 64 << 10 && !startsProcesses();
  }

  boolean startsProcesses() {
    return job.equals(START_UP) || job.equals(SPAWN);
  }

  private static String size(int bytes) {
    if (bytes % (1 << 20) == 0) {
      return (bytes >> 20) + " MiB";
    }
    return bytes % (1 << 10) == 0 ? (bytes >> 10) + " KiB" : bytes + " B";
  }
}
