package org.gamelan.launcher.jvm;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Decides whether ranks get the ahead-of-time cache. A JVM that has to refuse it also goes without
 * the JDK's own class archive, so it is given only with options that are known to agree with it.
 */
final class StartupCache {
  private static final List<String> HARMLESS =
      List.of(
          "-D",
          "-Xms",
          "-Xmn",
          "-Xss",
          "-Xlog",
          "-ea",
          "-da",
          "-enableassertions",
          "-server",
          "-verbose",
          "-XX:+UseSerialGC",
          "-XX:+UseParallelGC",
          "-XX:+UseG1GC",
          "--enable-native-access=ALL-UNNAMED");

  /** The cache holds compressed references, which larger heaps do not use. */
  private static final long LARGEST_HEAP = 30L << 30;

  private StartupCache() {}

  static List<String> options(Path cache, List<String> users, HostShare share) {
    long heap = -1;
    for (String option : users) {
      if (option.startsWith("-Xmx")) {
        heap = bytes(option.substring("-Xmx".length()));
      } else if (HARMLESS.stream().noneMatch(option::startsWith)) {
        return List.of();
      }
    }
    boolean fits = heap < 0 ? defaultHeapFits(share) : heap <= LARGEST_HEAP;
    if (!fits) {
      return List.of();
    }
    // The cache holds no profiles, and looking for one costs time for each class.
    return List.of(
        "-XX:AOTCache=" + cache,
        "-Xlog:aot*=off,cds*=off",
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-AOTReplayTraining");
  }

  /** The launcher's own limit is a quarter of the memory, which spares small hosts a slow call. */
  private static boolean defaultHeapFits(HostShare share) {
    long memory = 4 * Runtime.getRuntime().maxMemory();
    if (memory > 3 * LARGEST_HEAP) {
      memory =
          ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    }
    return memory * share.heapPercent() / 100 <= (double) LARGEST_HEAP;
  }

  private static long bytes(String size) {
    try {
      int unit = "kmgt".indexOf(size.toLowerCase(Locale.ROOT).charAt(size.length() - 1)) + 1;
      return Long.parseLong(size.substring(0, size.length() - Math.min(unit, 1))) << (10 * unit);
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      return Long.MAX_VALUE; // The JVM will say what is wrong with it.
    }
  }
}
