package org.gamelan.file.transfer;

import java.util.Comparator;
import java.util.List;
import org.gamelan.file.view.Access;
import org.gamelan.file.view.Tiling;

/**
 * What all ranks must know of each other's accesses to choose how to carry them out.
 *
 * @param start the first byte of the file
 * @param end the byte after the last
 * @param runs about how many; -1 if they overlap
 */
public record Outline(long start, long end, long bytes, long runs) {
  /** From this length on, a run is worth a system call of its own. */
  private static final long LONG_RUN = 64 << 10;

  /** Within a host, reading so many times the wanted bytes is cheaper than passing them on. */
  private static final int SIEVED_SHARE = 4;

  public static Outline of(Access access) {
    Tiling tiling = access.tiling();
    if (access.bytes() == 0) {
      return new Outline(0, 0, 0, 0);
    }
    return new Outline(
        tiling.place(access.position()),
        tiling.place(access.end() - 1) + 1,
        access.bytes(),
        tiling.isAscending() ? tiling.runs(access.bytes()) : -1);
  }

  /**
   * Whether these accesses should go in two phases.
   *
   * @param cached whether they are reads that one host's cache serves
   */
  public static boolean needTwoPhases(List<Outline> all, Tuning tuning, boolean cached) {
    List<Outline> active =
        all.stream()
            .filter(outline -> outline.bytes > 0)
            .sorted(Comparator.comparingLong(Outline::start))
            .toList();
    if (active.isEmpty() || active.stream().anyMatch(outline -> outline.runs < 0)) {
      return false;
    } else if (tuning.buffering() != Tuning.Buffering.AUTOMATIC) {
      return tuning.buffering() == Tuning.Buffering.ALWAYS;
    }
    boolean interleaved = false;
    boolean anyGains = false;
    long reached = 0;
    for (Outline outline : active) {
      interleaved |= outline.start < reached;
      reached = Math.max(reached, outline.end);
      anyGains |= outline.isFine(tuning) && !(cached && outline.isDense());
    }
    return interleaved && anyGains;
  }

  /** Whether its runs are short, and several fall in a window. */
  private boolean isFine(Tuning tuning) {
    return runs > 1 && bytes / runs < LONG_RUN && (end - start) / runs < tuning.windowBytes() / 2;
  }

  private boolean isDense() {
    return (end - start) / SIEVED_SHARE <= bytes;
  }
}
