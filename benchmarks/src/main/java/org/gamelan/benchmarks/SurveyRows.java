package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Row.KIB;
import static org.gamelan.benchmarks.Row.MIB;
import static org.gamelan.benchmarks.Row.join;
import static org.gamelan.benchmarks.Row.sized;
import static org.gamelan.benchmarks.worker.Memory.ARRAY;
import static org.gamelan.benchmarks.worker.Memory.LIBRARY;
import static org.gamelan.benchmarks.worker.Memory.OBJECTS;
import static org.gamelan.benchmarks.worker.Memory.ROWS;

import java.util.ArrayList;
import java.util.List;

/** The rows of the suites that run a little of everything, through another API or setting. */
final class SurveyRows {
  private SurveyRows() {}

  static List<Row> dialects() {
    var rows = new ArrayList<>(sized("ping-pong", "ping-pong", List.of(8, KIB, MIB), ARRAY));
    rows.add(Row.sized("stream of", "stream", 8, ARRAY));
    rows.addAll(sized("window of 64 x", "window", List.of(8, 64 * KIB), ARRAY));
    rows.add(Row.of("barrier", "barrier", 8, ARRAY));
    for (String job : List.of("broadcast", "allreduce", "allgather", "gatherv")) {
      rows.addAll(sized(job, job, List.of(8, 64 * KIB), ARRAY));
    }
    return rows;
  }

  static List<Row> mpj() {
    var rows = new ArrayList<>(sized("ping-pong", "ping-pong", List.of(8, KIB, MIB), ARRAY));
    rows.add(Row.of("barrier", "barrier", 8, ARRAY));
    for (String job : List.of("broadcast", "allreduce", "alltoall")) {
      rows.addAll(sized(job, job, List.of(8, MIB), ARRAY));
    }
    rows.addAll(sized("ping-pong", "ping-pong", List.of(8 * KIB, MIB), ROWS));
    rows.addAll(sized("ping-pong", "ping-pong", List.of(8, 8 * KIB), OBJECTS));
    return rows;
  }

  static List<Row> representative() {
    return join(
        MessageRows.pingPongs(ARRAY, 8, KIB, 64 * KIB, MIB),
        MessageRows.pingPongs(LIBRARY, 8, MIB),
        List.of(
            sized("stream of", "stream", 8, ARRAY),
            sized("halo", "halo", 8 * KIB, ARRAY),
            Row.of("column of 1024 doubles", "column", 0, ARRAY),
            Row.of("barrier", "barrier", 8, LIBRARY)),
        CollectiveRows.each(List.of("broadcast", "allreduce"), ARRAY, 8, 64 * KIB));
  }
}
