package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Contender.GAMELAN;
import static org.gamelan.benchmarks.Contender.INTEL;
import static org.gamelan.benchmarks.Contender.MPICH;
import static org.gamelan.benchmarks.Contender.MPJ_DIALECT;
import static org.gamelan.benchmarks.Contender.MPJ_EXPRESS;
import static org.gamelan.benchmarks.Contender.OPENMPI;
import static org.gamelan.benchmarks.Contender.OPENMPI_DIALECT;
import static org.gamelan.benchmarks.worker.Memory.ARRAY;
import static org.gamelan.benchmarks.worker.Memory.LIBRARY;
import static org.gamelan.benchmarks.worker.Memory.NATIVE;
import static org.gamelan.benchmarks.worker.Memory.OBJECTS;
import static org.gamelan.benchmarks.worker.Memory.RECORDS;
import static org.gamelan.benchmarks.worker.Memory.ROWS;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.gamelan.benchmarks.worker.Memory;

/** The rows of one table. Every row of the benchmark is listed here, for both languages. */
record Suite(String name, int ranks, List<Row> rows, List<Contender> contenders, Medium medium) {
  /** What carries the bytes. */
  enum Medium {
    SHARED_MEMORY,
    /** With TCP over loopback beside it, which Open MPI needs between jobs. */
    BOTH,
    TCP,
    /** MPICH's way between hosts: UCX, which here copies through the kernel. */
    FABRIC
  }

  private static final int KIB = 1 << 10;
  private static final int MIB = 1 << 20;
  private static final List<Integer> MESSAGE_SIZES = List.of(8, KIB, 64 * KIB, MIB, 16 * MIB);
  private static final List<Integer> ODD_SIZES = List.of(100, 5_000, 20_000, 200_000, 3_000_000);
  private static final List<Integer> COLLECTIVE_SIZES = List.of(8, KIB, 64 * KIB, MIB, 8 * MIB);
  private static final List<String> SIZED_COLLECTIVES =
      List.of(
          "broadcast",
          "gather",
          "gatherv",
          "scatter",
          "scatterv",
          "allgather",
          "allgatherv",
          "alltoall",
          "alltoallv",
          "reduce",
          "allreduce",
          "reduce-scatter",
          "reduce-scatter-block",
          "scan",
          "exscan");

  /** A suite for Gamelan and the C libraries. */
  Suite(String name, int ranks, List<Row> rows) {
    this(name, ranks, rows, List.of(GAMELAN, OPENMPI, MPICH, INTEL));
  }

  Suite(String name, int ranks, List<Row> rows, List<Contender> contenders) {
    this(name, ranks, rows, contenders, Medium.SHARED_MEMORY);
  }

  /** All suites; the collectives run on the given memory. */
  static List<Suite> all(Memory collectiveMemory) {
    return List.of(
        new Suite("messages", 2, messages()),
        new Suite("buffers", 2, buffers()),
        new Suite("datatypes", 2, datatypes()),
        new Suite("partitioned", 2, partitioned(), List.of(GAMELAN, OPENMPI, MPICH)),
        new Suite("collectives", 2, collectives(collectiveMemory)),
        new Suite("crowded", 8, collectives(collectiveMemory)),
        new Suite("windows", 2, windows()),
        new Suite("files", 2, files(), List.of(GAMELAN, OPENMPI, MPICH)),
        new Suite("tcp", 2, messages(), List.of(GAMELAN, OPENMPI, MPICH), Medium.TCP),
        new Suite("fabric", 2, fabric(), List.of(GAMELAN, MPICH), Medium.FABRIC),
        new Suite("start-up", 2, List.of(Row.of("start and end", Row.START_UP, 0, LIBRARY))),
        new Suite(
            "spawn",
            2,
            List.of(Row.of("spawn 2 ranks, echo, disconnect", Row.SPAWN, 8, LIBRARY)),
            List.of(GAMELAN, OPENMPI, MPICH),
            Medium.BOTH),
        new Suite("dialects", 2, dialects(), List.of(GAMELAN, OPENMPI_DIALECT, MPJ_DIALECT)),
        new Suite("mpj", 2, mpj(), List.of(MPJ_DIALECT, MPJ_EXPRESS)),
        new Suite("fill", 2, fill()));
  }

  /** The rows whose names contain a match. */
  Suite only(Pattern filter) {
    return new Suite(
        name,
        ranks,
        rows.stream().filter(row -> filter.matcher(row.name()).find()).toList(),
        contenders,
        medium);
  }

  /** Whether there are two ranks, between which the probe can measure. */
  boolean isProbed() {
    return ranks == 2 && rows.stream().noneMatch(Row::startsProcesses);
  }

  boolean isStartUp() {
    return rows.stream().anyMatch(row -> row.job().equals(Row.START_UP));
  }

  private static List<Row> messages() {
    var rows = new ArrayList<>(sized("ping-pong", "ping-pong", MESSAGE_SIZES, LIBRARY));
    rows.add(Row.sized("ping-pong", "ping-pong", MIB, ARRAY));
    rows.add(Row.sized("stream of", "stream", 8, LIBRARY));
    rows.add(Row.of("4096 receives matched in reverse", "reversed", 8, LIBRARY));
    return rows;
  }

  private static List<Row> buffers() {
    var rows = new ArrayList<>(sized("ping-pong", "ping-pong", MESSAGE_SIZES, NATIVE));
    rows.addAll(sized("ping-pong", "ping-pong", MESSAGE_SIZES, ARRAY));
    rows.addAll(sized("ping-pong", "ping-pong", ODD_SIZES, LIBRARY));
    rows.addAll(sized("ping-pong", "ping-pong", ODD_SIZES, NATIVE));
    rows.addAll(sized("window of 64 x", "window", List.of(8, KIB, 64 * KIB), LIBRARY));
    return rows;
  }

  /** The mean is over long messages in native memory, which a fabric can move in place. */
  private static List<Row> fabric() {
    var rows = new ArrayList<Row>();
    sized("ping-pong", "ping-pong", List.of(8, KIB, 16 * KIB), LIBRARY)
        .forEach(row -> rows.add(row.aside()));
    rows.add(Row.sized("stream of", "stream", 8, LIBRARY).aside());
    List<Integer> sizes = List.of(64 * KIB, 256 * KIB, MIB, 16 * MIB);
    rows.addAll(sized("ping-pong", "ping-pong", sizes, LIBRARY));
    rows.addAll(sized("ping-pong", "ping-pong", sizes, NATIVE));
    rows.add(Row.sized("window of 64 x", "window", 64 * KIB, LIBRARY));
    sized("ping-pong", "ping-pong", sizes, ARRAY).forEach(row -> rows.add(row.aside()));
    return rows;
  }

  private static List<Row> datatypes() {
    var rows = new ArrayList<Row>();
    addLayout(rows, "column of 1024 doubles", "column", LIBRARY, ARRAY, ROWS);
    addLayout(rows, "512 blocks of 256 B", "blocks", LIBRARY, ARRAY, ROWS);
    addLayout(rows, "8192 padded structs", "structs", LIBRARY, RECORDS);
    return rows;
  }

  private static void addLayout(List<Row> rows, String title, String job, Memory... aside) {
    rows.add(Row.of(title, job, 0, NATIVE));
    for (Memory memory : aside) {
      rows.add(new Row(title + ", " + memory.label(), job, 0, memory, false));
    }
  }

  private static List<Row> partitioned() {
    var rows = new ArrayList<Row>();
    rows.addAll(partitioned(1, List.of(8, 64 * KIB), LIBRARY));
    rows.addAll(partitioned(16, List.of(KIB, 64 * KIB, MIB, 16 * MIB), LIBRARY));
    rows.addAll(partitioned(1024, List.of(8 * KIB, MIB), LIBRARY));
    rows.addAll(partitioned(16, List.of(MIB, 16 * MIB), ARRAY));
    return rows;
  }

  private static List<Row> partitioned(int partitions, List<Integer> sizes, Memory memory) {
    String title = partitions + (partitions == 1 ? " partition," : " partitions, in all");
    return sized(title, "partitions-" + partitions, sizes, memory);
  }

  private static List<Row> collectives(Memory memory) {
    var rows = new ArrayList<>(List.of(Row.of("barrier", "barrier", 8, LIBRARY)));
    SIZED_COLLECTIVES.forEach(job -> rows.addAll(sized(job, job, COLLECTIVE_SIZES, memory)));
    rows.add(Row.of("split and free", "split", 8, LIBRARY).aside());
    return rows;
  }

  private static List<Row> windows() {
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

  private static List<Row> files() {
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

  private static List<Row> dialects() {
    var rows = new ArrayList<>(sized("ping-pong", "ping-pong", List.of(8, KIB, MIB), ARRAY));
    rows.add(Row.sized("stream of", "stream", 8, ARRAY));
    rows.addAll(sized("window of 64 x", "window", List.of(8, 64 * KIB), ARRAY));
    rows.add(Row.of("barrier", "barrier", 8, ARRAY));
    for (String job : List.of("broadcast", "allreduce", "allgather", "gatherv")) {
      rows.addAll(sized(job, job, List.of(8, 64 * KIB), ARRAY));
    }
    return rows;
  }

  private static List<Row> mpj() {
    var rows = new ArrayList<>(sized("ping-pong", "ping-pong", List.of(8, KIB, MIB), ARRAY));
    rows.add(Row.of("barrier", "barrier", 8, ARRAY));
    for (String job : List.of("broadcast", "allreduce", "alltoall")) {
      rows.addAll(sized(job, job, List.of(8, MIB), ARRAY));
    }
    rows.addAll(sized("ping-pong", "ping-pong", List.of(8 * KIB, MIB), ROWS));
    rows.addAll(sized("ping-pong", "ping-pong", List.of(8, 8 * KIB), OBJECTS));
    return rows;
  }

  private static List<Row> fill() {
    var rows = new ArrayList<>(sized("fill", "fill", MESSAGE_SIZES, NATIVE));
    rows.addAll(sized("fill", "fill", MESSAGE_SIZES, ARRAY));
    return rows.stream().map(Row::aside).toList();
  }

  private static List<Row> sized(String title, String job, List<Integer> sizes, Memory memory) {
    return sizes.stream().map(bytes -> Row.sized(title, job, bytes, memory)).toList();
  }
}
