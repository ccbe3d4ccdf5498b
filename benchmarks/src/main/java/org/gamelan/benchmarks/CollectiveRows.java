package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Row.KIB;
import static org.gamelan.benchmarks.Row.MIB;
import static org.gamelan.benchmarks.Row.join;
import static org.gamelan.benchmarks.Row.sized;
import static org.gamelan.benchmarks.worker.Memory.ARRAY;
import static org.gamelan.benchmarks.worker.Memory.LIBRARY;
import static org.gamelan.benchmarks.worker.Memory.ROWS;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.benchmarks.worker.Memory;

/** The rows of the suites about collectives and communicators. */
final class CollectiveRows {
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

  private static final List<String> COMMON =
      List.of("broadcast", "allreduce", "allgather", "alltoall");

  private CollectiveRows() {}

  /** Each of those blocking collectives at each size. */
  static List<Row> each(List<String> jobs, Memory memory, Integer... sizes) {
    return jobs.stream().flatMap(job -> sized(job, job, List.of(sizes), memory).stream()).toList();
  }

  static List<Row> collectives(Memory memory) {
    var rows = new ArrayList<>(List.of(Row.of("barrier", "barrier", 8, LIBRARY)));
    SIZED_COLLECTIVES.forEach(job -> rows.addAll(sized(job, job, COLLECTIVE_SIZES, memory)));
    rows.add(Row.of("split and free", "split", 8, LIBRARY).aside());
    return rows;
  }

  static List<Row> nonblocking(Memory memory) {
    return join(
        List.of(Row.of("barrier", "nonblocking-barrier", 8, LIBRARY)),
        started("nonblocking-", COMMON, memory));
  }

  static List<Row> persistent(Memory memory) {
    return join(
        List.of(Row.of("barrier", "persistent-barrier", 8, LIBRARY)),
        started("persistent-", List.of("broadcast", "allreduce", "alltoall"), memory));
  }

  static List<Row> persistentAllgather(Memory memory) {
    return started("persistent-", List.of("allgather"), memory);
  }

  private static List<Row> started(String form, List<String> jobs, Memory memory) {
    List<Integer> sizes = List.of(8, KIB, 64 * KIB, MIB);
    return jobs.stream().flatMap(job -> sized(job, form + job, sizes, memory).stream()).toList();
  }

  static List<Row> arrays() {
    return join(
        each(COMMON, ARRAY, 48, 5_008, 200_016, 3_000_016),
        MessageRows.pingPongs(ROWS, 8 * KIB, MIB),
        each(List.of("broadcast", "allreduce"), ROWS, 64 * KIB, MIB));
  }

  static List<Row> threeRanks(Memory memory) {
    return join(
        List.of(Row.of("barrier", "barrier", 8, LIBRARY)),
        each(COMMON, memory, 24, 24_000, 1_200_000),
        each(List.of("reduce", "gatherv", "scan"), memory, 24_000),
        sized("ring shift", "shift", MessageRows.HALO_SIZES, ARRAY));
  }

  static List<Row> communicators() {
    return List.of(
        Row.of("duplicate and free", "duplicate", 8, LIBRARY),
        Row.of("duplicate, one allreduce, free", "duplicate-and-use", 8, LIBRARY),
        Row.of("split and free", "split", 8, LIBRARY),
        Row.of("create and free", "create", 8, LIBRARY),
        Row.of("create among a group and free", "create-group", 8, LIBRARY),
        Row.of("Cartesian and free", "cartesian", 8, LIBRARY));
  }
}
