package org.gamelan.creation;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.Optional;
import org.gamelan.messaging.Context;
import org.gamelan.os.CpuGroup;

/** The levels of a cluster's hardware, from the largest, and which part of each a rank runs in. */
enum Hardware {
  MACHINE("Machine", CpuGroup.NODE),
  PACKAGE("Package", CpuGroup.SOCKET),
  NUMA_NODE("NUMANode", CpuGroup.NUMA),
  L3_CACHE("L3Cache", CpuGroup.L3CACHE),
  L2_CACHE("L2Cache", CpuGroup.L2CACHE),
  L1_CACHE("L1Cache", CpuGroup.L1CACHE),
  CORE("Core", CpuGroup.CORE),
  THREAD("PU", CpuGroup.HWTHREAD);

  private static final String PREFIX = "hwloc://";

  private final String label;
  private final CpuGroup group;

  Hardware(String label, CpuGroup group) {
    this.group = group;
    this.label = label;
  }

  /** The level that a value of {@code mpi_hw_resource_type} names. */
  static Optional<Hardware> named(String name) {
    if (name.equals("mpi_shared_memory")) {
      return Optional.of(MACHINE);
    }
    String bare = name.toLowerCase(Locale.ROOT).replace(PREFIX, "");
    return Arrays.stream(values()).filter(level -> level.label.equalsIgnoreCase(bare)).findFirst();
  }

  String resourceType() {
    return PREFIX + label;
  }

  /** The colour of the part that this thread is confined to, or {@link Splits#OUTSIDE}. */
  long color(long host) {
    if (this == MACHINE) {
      return host;
    }
    try {
      BitSet allowed = CpuGroup.allowed();
      BitSet part = group.around(CpuGroup.FOLDER, allowed.nextSetBit(0));
      allowed.andNot(part);
      return allowed.isEmpty() ? Context.deriveId(host, part.nextSetBit(0)) >>> 1 : Splits.OUTSIDE;
    } catch (IOException systemDoesNotSay) {
      return Splits.OUTSIDE;
    }
  }
}
