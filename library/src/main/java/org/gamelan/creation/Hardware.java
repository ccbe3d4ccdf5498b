package org.gamelan.creation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.gamelan.messaging.Context;
import org.gamelan.os.Os;

/** The levels of a cluster's hardware, from the largest, and which part of each a rank runs in. */
enum Hardware {
  MACHINE("Machine"),
  PACKAGE("Package"),
  NUMA_NODE("NUMANode"),
  L3_CACHE("L3Cache"),
  L2_CACHE("L2Cache"),
  L1_CACHE("L1Cache"),
  CORE("Core"),
  THREAD("PU");

  private static final String PREFIX = "hwloc://";
  private static final String ALLOWED = "Cpus_allowed_list:";
  private static final long HOST =
      Os.CURRENT.hostName().chars().asLongStream().reduce(0, Context::deriveId);

  private final String label;

  Hardware(String label) {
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
  long color() {
    if (this == MACHINE) {
      return HOST >>> 1;
    }
    try {
      BitSet allowed = allowedCpus();
      BitSet part = cpusAround(allowed.nextSetBit(0));
      allowed.andNot(part);
      return allowed.isEmpty() ? Context.deriveId(HOST, part.nextSetBit(0)) >>> 1 : Splits.OUTSIDE;
    } catch (IOException systemDoesNotSay) {
      return Splits.OUTSIDE;
    }
  }

  private BitSet cpusAround(int cpu) throws IOException {
    Path folder = Path.of("/sys/devices/system/cpu/cpu" + cpu);
    return switch (this) {
      case MACHINE -> cpusIn(folder.resolveSibling("possible"));
      case PACKAGE -> cpusIn(folder.resolve("topology/core_siblings_list"));
      case NUMA_NODE -> cpusIn(node(folder).resolve("cpulist"));
      case L3_CACHE -> cpusIn(folder.resolve("cache/index3/shared_cpu_list"));
      case L2_CACHE -> cpusIn(folder.resolve("cache/index2/shared_cpu_list"));
      case L1_CACHE -> cpusIn(folder.resolve("cache/index0/shared_cpu_list"));
      case CORE -> cpusIn(folder.resolve("topology/thread_siblings_list"));
      case THREAD -> parse(Integer.toString(cpu));
    };
  }

  private static Path node(Path cpu) throws IOException {
    try (var entries = Files.list(cpu)) {
      return entries
          .filter(entry -> entry.getFileName().toString().matches("node\\d+"))
          .findFirst()
          .orElseThrow(() -> new IOException("no node in " + cpu));
    }
  }

  private static BitSet allowedCpus() throws IOException {
    List<String> status = Files.readAllLines(Path.of("/proc/thread-self/status"));
    return status.stream()
        .filter(line -> line.startsWith(ALLOWED))
        .map(line -> parse(line.substring(ALLOWED.length())))
        .findFirst()
        .orElseThrow(() -> new IOException("no " + ALLOWED));
  }

  private static BitSet cpusIn(Path file) throws IOException {
    return parse(Files.readString(file));
  }

  /** Reads a list such as "0-3,8". */
  static BitSet parse(String list) {
    var cpus = new BitSet();
    for (String range : list.strip().split(",", -1)) {
      String[] ends = range.split("-", -1);
      cpus.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
    }
    return cpus;
  }
}
