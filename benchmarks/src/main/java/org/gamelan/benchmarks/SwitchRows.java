package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Row.KIB;
import static org.gamelan.benchmarks.Row.MIB;
import static org.gamelan.benchmarks.Row.join;
import static org.gamelan.benchmarks.worker.Memory.ARRAY;
import static org.gamelan.benchmarks.worker.Memory.LIBRARY;
import static org.gamelan.benchmarks.worker.Memory.NATIVE;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.benchmarks.worker.Memory;

/** Pairs of rows, a double below and a double above each size where Gamelan changes its method. */
final class SwitchRows {
  private static final double LARGEST_STEP = 1.5;

  /** A frame, or a notice on a board, that is one cache line. */
  private static final int LINE = 32;

  private static final int HOT_CHUNK = 256;
  private static final int IN_RING = 4 * KIB;
  private static final int ARRAY_MEMMOVE = 8 * KIB;

  /** Also where a broadcast between two ranks starts to go from buffer to buffer. */
  private static final int FRAGMENT = 32 * KIB;

  /** Past it a send waits for its receive, and library memory is copied once. */
  private static final int EAGER = 128 * KIB;

  private static final int THROUGH_KERNEL = 2 * MIB;
  private static final int IN_NOTICE = 1120;
  private static final int BOARD_PAGE = 4 * KIB;
  private static final int BOARD_LOAN = MIB;
  private static final int SHARED_REDUCTION = 256 * KIB;
  private static final int LEFT_TO_SENDER = 4 * MIB;
  private static final int TCP_HEAD = 64 * KIB;
  private static final int TCP_WRITE = 512 * KIB;

  private SwitchRows() {}

  static List<Row> sharedMemory() {
    return join(
        around("ping-pong", LIBRARY, LINE, FRAGMENT, EAGER, LEFT_TO_SENDER),
        around("ping-pong", NATIVE, FRAGMENT, EAGER, THROUGH_KERNEL),
        around("ping-pong", ARRAY, LINE, HOT_CHUNK, IN_RING, ARRAY_MEMMOVE, FRAGMENT, EAGER),
        around("broadcast", LIBRARY, BOARD_PAGE, FRAGMENT, BOARD_LOAN),
        around("broadcast", ARRAY, LINE, IN_NOTICE, FRAGMENT),
        around("allreduce", LIBRARY, BOARD_PAGE, FRAGMENT, SHARED_REDUCTION),
        around("allreduce", ARRAY, LINE, IN_NOTICE, FRAGMENT));
  }

  static List<Row> tcp() {
    return join(
        around("ping-pong", NATIVE, FRAGMENT, TCP_HEAD, EAGER),
        around("ping-pong", ARRAY, FRAGMENT, TCP_HEAD, EAGER, TCP_WRITE),
        around("allreduce", ARRAY, FRAGMENT));
  }

  private static List<Row> around(String job, Memory memory, int... limits) {
    var rows = new ArrayList<Row>();
    for (int limit : limits) {
      Row below = Row.sized(job, job, limit - Double.BYTES, memory);
      rows.add(below);
      rows.add(Row.sized(job, job, limit + Double.BYTES, memory).within(LARGEST_STEP, below));
    }
    return Row.aside(rows);
  }
}
