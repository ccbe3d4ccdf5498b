package org.gamelan.benchmarks;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.benchmarks.worker.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A line of a table: a job of the workers, at one size, on one kind of memory.
 *
 * @param counted whether it is part of its suite's mean
 * @param bound what its time is held to, apart from the other contenders'
 */
record Row(
    String name, String job, int bytes, Memory memory, boolean counted, @Nullable Bound bound) {
  /** At most so many times another row's time. */
  record Bound(double factor, Row base) {}

  static final int KIB = 1 << 10;
  static final int MIB = 1 << 20;

  /** Not a job of the workers: a whole run that does nothing. */
  static final String START_UP = "start-up";

  static final String SPAWN = "spawn";

  /** A ping-pong that is timed once in each of several fresh jobs. */
  static final String FIRST_MESSAGES = "first-messages";

  Row(String name, String job, int bytes, Memory memory, boolean counted) {
    this(name, job, bytes, memory, counted, null);
  }

  static List<Row> sized(String title, String job, List<Integer> sizes, Memory memory) {
    return sizes.stream().map(bytes -> sized(title, job, bytes, memory)).toList();
  }

  static Row sized(String title, String job, int bytes, Memory memory) {
    return of(title + " " + size(bytes), job, bytes, memory);
  }

  static Row of(String title, String job, int bytes, Memory memory) {
    String name = memory == Memory.LIBRARY ? title : title + ", " + memory.label();
    return new Row(name, job, bytes, memory, true);
  }

  @SafeVarargs
  static List<Row> join(List<Row>... lists) {
    var rows = new ArrayList<Row>();
    for (List<Row> list : lists) {
      rows.addAll(list);
    }
    return rows;
  }

  static List<Row> aside(List<Row> rows) {
    return rows.stream().map(row -> row.aside()).toList();
  }

  /** The same row, left out of the mean. */
  Row aside() {
    return new Row(name, job, bytes, memory, false, bound);
  }

  Row within(double factor, Row base) {
    return new Row(name, job, bytes, memory, counted, new Bound(factor, base));
  }

  /** Its place in the order of timing. A row stays next to its base. */
  int length() {
    return bound == null ? bytes : bound.base.bytes;
  }

  /** Whether the cost of the calls shows in its time, beside that of copying. */
  boolean isShort() {
    return bytes <= 64 * KIB && !startsProcesses();
  }

  boolean startsProcesses() {
    return job.equals(START_UP) || job.equals(SPAWN);
  }

  private static String size(int bytes) {
    if (bytes % MIB == 0) {
      return (bytes >> 20) + " MiB";
    }
    return bytes % KIB == 0 ? (bytes >> 10) + " KiB" : bytes + " B";
  }
}
