package org.gamelan.startup.pmi;

import java.io.IOException;
import java.util.BitSet;
import java.util.HexFormat;
import org.gamelan.os.CpuGroup;
import org.gamelan.os.Os;
import org.gamelan.settings.Setting;
import org.gamelan.startup.JobManager;

/**
 * Other launchers bind ranks by default. A bound rank sees its own processors alone, and would take
 * its host for crowded and never spin.
 */
final class SharedCores {
  private SharedCores() {}

  /** Collective: sets {@link Setting#CORES} to what the ranks of this machine have between them. */
  static void count(JobManager manager) {
    BitSet own = allowed();
    String machine = Os.CURRENT.machine() + " ";
    var all = new BitSet();
    for (String card : manager.exchange(machine + HexFormat.of().formatHex(own.toByteArray()))) {
      if (card.startsWith(machine)) {
        all.or(BitSet.valueOf(HexFormat.of().parseHex(card.substring(machine.length()))));
      }
    }
    if (!all.equals(own) && Setting.CORES.origin() == Setting.Origin.DEFAULT) {
      Setting.CORES.set(Integer.toString(all.cardinality()));
    }
  }

  private static BitSet allowed() {
    try {
      return CpuGroup.allowed();
    } catch (IOException systemDoesNotBind) {
      return new BitSet();
    }
  }
}
