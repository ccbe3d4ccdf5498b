package org.gamelan.launcher.jvm;

import java.util.ArrayList;
import java.util.List;

/**
 * JVM options that keep a rank to its share of a host. Each JVM would size itself for all of it.
 */
record HostShare(int ranks, int cores) {
  /** The rest is left for native memory and the system. */
  private static final int HEAPS_PERCENT = 75;

  /** The part of the host's memory that one rank's heap may take, in percent. */
  double heapPercent() {
    return Math.floor(1000.0 * HEAPS_PERCENT / ranks) / 1000;
  }

  /** The options for whatever the user's own options leave open. */
  List<String> options(List<String> users) {
    var options = new ArrayList<String>();
    if (!mentions(users, "-Xmx", "MaxHeapSize", "MaxRAM")) {
      options.add("-XX:MaxRAMPercentage=" + heapPercent());
    }
    if (!mentions(users, "UsePerfData", "PerfDisableSharedMem")) {
      options.add("-XX:-UsePerfData");
    }
    if (mentions(users, "ActiveProcessorCount")) {
      return options;
    }
    int share = Math.max(1, cores / ranks);
    if (share == 1 && !choosesCollector(users)) {
      options.add("-XX:+UseSerialGC");
    } else if (ranks > 1 && !mentions(users, "GCThreads")) {
      options.add("-XX:ParallelGCThreads=" + share);
    }
    if (ranks > 1 && !mentions(users, "CICompilerCount")) {
      options.add("-XX:CICompilerCount=" + Math.clamp(share / 2, 2, 12));
    }
    return options;
  }

  private static boolean choosesCollector(List<String> options) {
    for (String option : options) {
      if (option.startsWith("-XX:") && option.startsWith("Use", 5) && option.endsWith("GC")) {
        return true;
      }
    }
    return mentions(options, "OptionsFile", "-XX:Flags");
  }

  static boolean mentions(List<String> options, String... names) {
    for (String option : options) {
      for (String name : names) {
        if (option.startsWith("-X") && option.contains(name)) {
          return true;
        }
      }
    }
    return false;
  }
}
