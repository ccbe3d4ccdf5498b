package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Row.KIB;
import static org.gamelan.benchmarks.Row.MIB;
import static org.gamelan.benchmarks.Row.sized;
import static org.gamelan.benchmarks.worker.Memory.ARRAY;
import static org.gamelan.benchmarks.worker.Memory.LIBRARY;
import static org.gamelan.benchmarks.worker.Memory.NATIVE;
import static org.gamelan.benchmarks.worker.Memory.ROWS;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.benchmarks.worker.Memory;

/** The rows of the suites about windows and files. */
final class AccessRows {
  private AccessRows() {}

  static List<Row> windows() {
    var rows = new ArrayList<Row>();
    for (Memory memory : List.of(LIBRARY, NATIVE)) {
      for (String job : List.of("put", "get", "accumulate")) {
        rows.addAll(sized(job, job, List.of(8, KIB, 64 * KIB), memory));
      }
      rows.add(Row.of("fetch-and-add", "fetch-and-add", 8, memory));
      rows.add(Row.of("put and fence", "fence", 8, memory));
      rows.add(Row.of("column put", "column-put", 0, memory));
    }
    rows.add(Row.sized("put", "put", 8, ARRAY).aside());
    rows.add(Row.sized("accumulate", "accumulate", 64 * KIB, ARRAY).aside());
    rows.add(Row.of("column put", "column-put", 0, ROWS).aside());
    return rows;
  }

  static List<Row> files() {
    var rows = new ArrayList<Row>();
    for (String deed : List.of("write", "read")) {
      rows.addAll(sized(deed + " one run,", "file-" + deed, List.of(64 * KIB, 16 * MIB), NATIVE));
      rows.add(Row.sized(deed + " columns,", "columns-" + deed, 256 * KIB, NATIVE));
      rows.add(Row.sized(deed + " 16 columns,", "bands-" + deed, 4 * MIB, NATIVE));
      rows.add(Row.sized(deed + " 3-D blocks,", "cube-" + deed, 16 * MIB, NATIVE));
      rows.add(Row.sized(deed + " one run,", "file-" + deed, 16 * MIB, ARRAY).aside());
      rows.add(Row.sized(deed + " 3-D blocks,", "cube-" + deed, 16 * MIB, ARRAY).aside());
    }
    rows.add(Row.sized("empty, then write 3-D blocks,", "cube-write-new", 16 * MIB, NATIVE));
    return rows;
  }
}
