package org.gamelan.messaging;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.gamelan.os.Os;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Routes;
import org.jspecify.annotations.Nullable;

/**
 * Spreads ranks that outnumber their cores evenly over them. A collective takes a turn of each rank
 * on the fullest core, and the kernel needs tens of milliseconds to even out ranks that have woken
 * together. A rank moves only while all of its host's are taking turns, and is never pinned: the
 * kernel knows better where some compute or sleep. Races between threads cost a needless move.
 */
final class Spreading {
  /** Reading the clock at every turn would show. */
  private static final int TURNS_PER_READING = 4;

  // The time between looks, which grows with the ranks that a look has to read.
  private static final long LOOK_NANOS = 120_000;
  private static final long LOOK_NANOS_PER_RANK = 10_000;

  /** A rank that has missed this many looks is not taking turns. */
  private static final int MISSED_LOOKS = 12;

  /** Every rank keeps a number for every other. */
  private static final int MOST_RANKS = 1024;

  private final List<Doorbell> doorbells;
  private final Doorbell own;
  private final int rank;
  private final int[] allowed;
  private final long period;
  private final int[] places;
  private final int[] loads;
  private int turns;
  private long lastLook = System.nanoTime();

  private Spreading(Routes routes, BitSet cores) {
    doorbells = routes.doorbellsOfHost();
    own = routes.doorbell();
    rank = doorbells.indexOf(own);
    allowed = new int[cores.cardinality()];
    for (int i = 0, core = -1; i < allowed.length; i++) {
      core = cores.nextSetBit(core + 1);
      allowed[i] = core;
    }
    period = LOOK_NANOS + LOOK_NANOS_PER_RANK * doorbells.size();
    places = new int[doorbells.size()];
    loads = new int[allowed.length];
  }

  /** Null unless the ranks outnumber the cores that they may run on, whatever their quota. */
  static @Nullable Spreading ifUseful(Routes routes) {
    BitSet cores = Os.CURRENT.allowedCores();
    int ranks = routes.doorbellsOfHost().size();
    return cores.cardinality() > 1 && ranks > cores.cardinality() && ranks <= MOST_RANKS
        ? new Spreading(routes, cores)
        : null;
  }

  /** Called before each yield. */
  void countTurn() {
    if (++turns % TURNS_PER_READING == 0) {
      long now = System.nanoTime();
      if (now - lastLook >= period) {
        look(now);
      }
    }
  }

  private void look(long now) {
    lastLook = now;
    own.noteCore(Os.CURRENT.currentCore(), now);
    for (int other = 0; other < places.length; other++) {
      int core = doorbells.get(other).coreSince(now - MISSED_LOOKS * period);
      if (core < 0) {
        return;
      }
      places[other] = Arrays.binarySearch(allowed, core);
    }
    int place = destination(rank, places, loads);
    if (place >= 0) {
      own.noteCore(allowed[place], now);
      Os.CURRENT.moveToCore(allowed[place]);
    }
  }

  /**
   * Where a rank goes, or -1 if it stays. Ranks that may use the same cores make the same plan:
   * while two cores differ by two, the highest rank on the fullest goes to the emptiest.
   *
   * @param places each rank's place among the allowed cores, or a negative number
   * @param loads room for a number for each of those cores
   */
  static int destination(int rank, int[] places, int[] loads) {
    Arrays.fill(loads, 0);
    int leavingFirst = 0;
    for (int other = 0; other < places.length; other++) {
      int place = places[other];
      if (place >= 0) {
        loads[place]++;
        leavingFirst += other > rank && place == places[rank] ? 1 : 0;
      }
    }
    while (true) {
      int fullest = 0;
      int emptiest = 0;
      for (int place = 1; place < loads.length; place++) {
        fullest = loads[place] > loads[fullest] ? place : fullest;
        emptiest = loads[place] < loads[emptiest] ? place : emptiest;
      }
      if (loads[fullest] - loads[emptiest] < 2) {
        return -1;
      } else if (fullest == places[rank] && leavingFirst-- == 0) {
        return emptiest;
      }
      loads[fullest]--;
      loads[emptiest]++;
    }
  }
}
