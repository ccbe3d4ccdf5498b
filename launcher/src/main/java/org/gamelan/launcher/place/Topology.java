package org.gamelan.launcher.place;

import java.util.List;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.TreeSet;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.gamelan.launcher.LaunchException;

import java.nio.file.DirectoryStream;

/**
 * The processors that this process may use, and how Linux says that they are grouped.
 *
 * @param root the folder that describes each processor
 */
public record Topology(Path root, List<Integer> processors) {
  private static final String ALLOWED = "Cpus_allowed_list:";
  private static final int LAST_PROCESSOR = 65_535;

  /** This host's. On other systems than Linux, each processor is a core of one socket. */
  public static Topology current() {
    Path root = Path.of("/sys/devices/system/cpu");
    return new Topology(
        root,
        read(Path.of("/proc/self/status"))
            .lines()
            .filter(line -> line.startsWith(ALLOWED))
            .map(line -> numbers(line.substring(ALLOWED.length())))
            .findAny()
            .orElse(IntStream.range(0, Runtime.getRuntime().availableProcessors()).boxed().toList()));
  }

  /** The part of this host in a list such as {@code 0-3,8}. */
  public Topology limitedTo(String list) {
    List<Integer> wanted = numbers(list);
    if (wanted.isEmpty() || !new HashSet<>(processors).containsAll(wanted)) {
      throw LaunchException.usage(
          "--cpu-set is " + list + ", but this job may use only the processors " + processors + ".");
    }
    return new Topology(root, wanted);
  }

  /** The processors of each part of that level, in order. */
  List<List<Integer>> parts(Level level) {
    var parts = new ArrayList<List<Integer>>();
    var left = new TreeSet<>(processors);
    while (!left.isEmpty()) {
      var part = new TreeSet<>(siblings(left.first(), level));
      part.add(left.first());
      part.retainAll(left);
      left.removeAll(part);
      parts.add(List.copyOf(part));
    }
    return parts;
  }

  /** Where Linux does not say, the levels below NUMA are one processor and the others all. */
  private List<Integer> siblings(int processor, Level level) {
    Path folder = root.resolve("cpu" + processor);
    String list =
        switch (level) {
          case HWTHREAD, NODE -> "";
          case CORE, L1CACHE -> read(folder.resolve("topology/thread_siblings_list"));
          case L2CACHE -> read(folder.resolve("cache/index2/shared_cpu_list"));
          case L3CACHE -> read(folder.resolve("cache/index3/shared_cpu_list"));
          case NUMA -> memoryNode(folder);
          case SOCKET -> read(folder.resolve("topology/core_siblings_list"));
        };
    return list.isEmpty() && level.compareTo(Level.NUMA) >= 0 ? processors : numbers(list);
  }

  private static String memoryNode(Path folder) {
    try (DirectoryStream<Path> nodes = Files.newDirectoryStream(folder, "node[0-9]*")) {
      var found = nodes.iterator();
      return found.hasNext() ? read(found.next().resolve("cpulist")) : "";
    } catch (IOException e) {
      return "";
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException e) {
      return "";
    }
  }

  private static List<Integer> numbers(String list) {
    var numbers = new TreeSet<Integer>();
    for (String range : list.isBlank() ? new String[0] : list.strip().split(",", -1)) {
      if (!range.matches("\\d{1,5}(-\\d{1,5})?")) {
        throw LaunchException.usage("\"" + list + "\" is no list of processors, such as 0-3,8.");
      }
      String[] ends = range.split("-", -1);
      int last = Math.min(LAST_PROCESSOR, Integer.parseInt(ends[ends.length - 1]));
      IntStream.rangeClosed(Integer.parseInt(ends[0]), last).forEach(numbers::add);
    }
    return List.copyOf(numbers);
  }
}
