package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Row.KIB;
import static org.gamelan.benchmarks.Row.MIB;
import static org.gamelan.benchmarks.Row.aside;
import static org.gamelan.benchmarks.Row.join;
import static org.gamelan.benchmarks.Row.sized;
import static org.gamelan.benchmarks.worker.Memory.ARRAY;
import static org.gamelan.benchmarks.worker.Memory.LIBRARY;
import static org.gamelan.benchmarks.worker.Memory.NATIVE;
import static org.gamelan.benchmarks.worker.Memory.RECORDS;
import static org.gamelan.benchmarks.worker.Memory.ROWS;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.benchmarks.worker.Memory;

/** The rows of the suites about messages. */
final class MessageRows {
  private static final List<Integer> MESSAGE_SIZES = List.of(8, KIB, 64 * KIB, MIB, 16 * MIB);
  private static final List<Integer> ODD_SIZES = List.of(100, 5_000, 20_000, 200_000, 3_000_000);
  static final List<Integer> HALO_SIZES = List.of(8, 8 * KIB, 256 * KIB);

  private MessageRows() {}

  static List<Row> pingPongs(Memory memory, Integer... sizes) {
    return sized("ping-pong", "ping-pong", List.of(sizes), memory);
  }

  static List<Row> messages() {
    var rows = new ArrayList<>(sized("ping-pong", "ping-pong", MESSAGE_SIZES, LIBRARY));
    rows.add(Row.sized("ping-pong", "ping-pong", MIB, ARRAY));
    rows.add(Row.sized("stream of", "stream", 8, LIBRARY));
    rows.add(Row.of("4096 receives matched in reverse", "reversed", 8, LIBRARY));
    return rows;
  }

  static List<Row> buffers() {
    var rows = new ArrayList<>(sized("ping-pong", "ping-pong", MESSAGE_SIZES, NATIVE));
    rows.addAll(sized("ping-pong", "ping-pong", MESSAGE_SIZES, ARRAY));
    rows.addAll(sized("ping-pong", "ping-pong", ODD_SIZES, LIBRARY));
    rows.addAll(sized("ping-pong", "ping-pong", ODD_SIZES, NATIVE));
    rows.addAll(sized("window of 64 x", "window", List.of(8, KIB, 64 * KIB), LIBRARY));
    return rows;
  }

  /** The mean is over long messages in native memory, which a fabric can move in place. */
  static List<Row> fabric() {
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

  static List<Row> datatypes() {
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

  static List<Row> partitioned() {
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

  static List<Row> fill() {
    var rows = new ArrayList<>(sized("fill", "fill", MESSAGE_SIZES, NATIVE));
    rows.addAll(sized("fill", "fill", MESSAGE_SIZES, ARRAY));
    return aside(rows);
  }

  static List<Row> exchanges() {
    return join(
        sized("sendrecv", "shift", HALO_SIZES, ARRAY),
        sized("halo", "halo", HALO_SIZES, ARRAY),
        sized("halo", "halo", List.of(256 * KIB), LIBRARY),
        sized("neighbour allgather", "neighbor-allgather", HALO_SIZES, ARRAY),
        sized("neighbour alltoall", "neighbor-alltoall", HALO_SIZES, ARRAY),
        sized(
            "non-blocking neighbour alltoall",
            "nonblocking-neighbor-alltoall",
            List.of(8 * KIB),
            ARRAY));
  }

  static List<Row> persistent() {
    return join(
        sized("ping-pong", "persistent-ping-pong", List.of(8, 64 * KIB, MIB), LIBRARY),
        sized("halo", "persistent-halo", HALO_SIZES, ARRAY),
        sized("neighbour alltoall", "persistent-neighbor-alltoall", List.of(8 * KIB), ARRAY));
  }

  static List<Row> objects() {
    return join(
        List.of(new Row("record of 3 numbers", "record", 8, NATIVE, true)),
        objects("String", "string", 64, 4 * KIB),
        objects("record holding arrays,", "record-of-arrays", 64, 8 * KIB, MIB));
  }

  private static List<Row> objects(String title, String job, Integer... sizes) {
    return sized(title, job, List.of(sizes), LIBRARY).stream()
        .map(row -> new Row(row.name(), job, row.bytes(), ARRAY, true))
        .toList();
  }

  static List<Row> oddSizes() {
    return join(
        pingPongs(LIBRARY, 1, 77, 1_001, 12_345, 100_003, 1_000_003, 33_333_331),
        pingPongs(NATIVE, 3, 12_345, 1_000_003, 33_333_331),
        pingPongs(ARRAY, 24, 1_000, 12_344, 100_008, 1_000_008, 256 * MIB - 8));
  }

  static List<Row> twoThreads() {
    return join(
        sized("2 ping-pongs of", "threads-ping-pong", List.of(8, 8 * KIB), ARRAY),
        sized("2 streams of", "threads-stream", List.of(8, 8 * KIB), ARRAY));
  }

  static List<Row> overlap() {
    var rows = new ArrayList<>(List.of(Row.of("compute alone", "compute", 8, LIBRARY).aside()));
    for (Memory memory : List.of(LIBRARY, ARRAY)) {
      rows.add(sized("transfer alone,", "transfer", 16 * MIB, memory).aside());
      rows.add(sized("both, the receiver computes,", "receiver-computes", 16 * MIB, memory));
      rows.add(sized("both, the sender computes,", "sender-computes", 16 * MIB, memory));
    }
    return rows;
  }

  static List<Row> warmUp() {
    Row warm = sized("warm ping-pong", "ping-pong", 8, ARRAY);
    Row first = sized("first 1,000 messages of", Row.FIRST_MESSAGES, 8, ARRAY);
    return aside(List.of(warm, first.within(10, warm)));
  }
}
