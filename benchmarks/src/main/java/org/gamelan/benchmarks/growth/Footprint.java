package org.gamelan.benchmarks.growth;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;

/** The bytes of a rank's live objects, and those of its pages that are in memory. */
record Footprint(long heap, long resident) {
  static Footprint now() {
    System.gc();
    long heap =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
            .sum();
    try {
      String status = Files.readString(Path.of("/proc/self/status"));
      String kibibytes = status.replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1");
      return new Footprint(heap, Long.parseLong(kibibytes) << 10);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Footprint above(Footprint before) {
    return new Footprint(heap - before.heap, resident - before.resident);
  }
}
