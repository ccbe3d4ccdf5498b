package org.gamelan.os;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;

/** The groups that Linux puts processors in, from the smallest. Other systems do not say. */
public enum CpuGroup {
  HWTHREAD,
  CORE,
  L1CACHE,
  L2CACHE,
  L3CACHE,
  NUMA,
  SOCKET,
  NODE;

  /** The folder in which Linux describes each processor. */
  public static final Path FOLDER = Path.of("/sys/devices/system/cpu");

  private static final String ALLOWED = "Cpus_allowed_list:";

  /** The processors that are in one such group with that one, as {@code root} describes them. */
  public BitSet around(Path root, int cpu) throws IOException {
    Path folder = root.resolve("cpu" + cpu);
    return switch (this) {
      case HWTHREAD -> parse(Integer.toString(cpu));
      case CORE -> listedIn(folder.resolve("topology/thread_siblings_list"));
      case L1CACHE -> listedIn(folder.resolve("cache/index0/shared_cpu_list"));
      case L2CACHE -> listedIn(folder.resolve("cache/index2/shared_cpu_list"));
      case L3CACHE -> listedIn(folder.resolve("cache/index3/shared_cpu_list"));
      case NUMA -> listedIn(memoryNode(folder).resolve("cpulist"));
      case SOCKET -> listedIn(folder.resolve("topology/core_siblings_list"));
      case NODE -> listedIn(root.resolve("possible"));
    };
  }

  private static Path memoryNode(Path cpu) throws IOException {
    try (var entries = Files.list(cpu)) {
      return entries
          .filter(entry -> entry.getFileName().toString().matches("node\\d+"))
          .findFirst()
          .orElseThrow(() -> new IOException("no node in " + cpu));
    }
  }

  /** The processors that this thread may run on. */
  public static BitSet allowed() throws IOException {
    return Files.readAllLines(Path.of("/proc/thread-self/status")).stream()
        .filter(line -> line.startsWith(ALLOWED))
        .map(line -> parse(line.substring(ALLOWED.length())))
        .findFirst()
        .orElseThrow(() -> new IOException("no " + ALLOWED));
  }

  private static BitSet listedIn(Path file) throws IOException {
    return parse(Files.readString(file));
  }

  /** Reads a list such as "0-3,8". */
  public static BitSet parse(String list) {
    var cpus = new BitSet();
    for (String range : list.strip().split(",", -1)) {
      String[] ends = range.split("-", -1);
      int first = Integer.parseInt(ends[0]);
      cpus.set(first, Math.max(first, Integer.parseInt(ends[ends.length - 1]) + 1));
    }
    return cpus;
  }
}
