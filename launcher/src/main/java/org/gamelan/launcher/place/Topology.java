package org.gamelan.launcher.place;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gamelan.launcher.LaunchException;
import org.gamelan.os.CpuGroup;

/**
 * The processors that this process may use, and how Linux says that they are grouped.
 *
 * @param root the folder that describes each processor
 */
public record Topology(Path root, List<Integer> processors) {
  /** This host's. On other systems than Linux, each processor is a core of one socket. */
  public static Topology current() {
    IntStream processors;
    try {
      processors = CpuGroup.allowed().stream();
    } catch (IOException systemDoesNotSay) {
      processors = IntStream.range(0, Runtime.getRuntime().availableProcessors());
    }
    return new Topology(CpuGroup.FOLDER, processors.boxed().toList());
  }

  /** Refuses text that is no list of processors. */
  static void requireList(String list) {
    if (!Stream.of(list.split(",", -1)).allMatch(range -> range.matches("\\d{1,5}(-\\d{1,5})?"))) {
      throw LaunchException.usage("\"" + list + "\" is no list of processors, such as 0-3,8.");
    }
  }

  /** The part of this host in a list such as {@code 0-3,8}. */
  public Topology limitedTo(String list) {
    requireList(list);
    List<Integer> wanted = CpuGroup.parse(list).stream().boxed().toList();
    if (wanted.isEmpty() || !new HashSet<>(processors).containsAll(wanted)) {
      throw LaunchException.usage(
          "--cpu-set is "
              + list
              + ", but this job may use only the processors "
              + processors
              + ".");
    }
    return new Topology(root, wanted);
  }

  /** The processors of each group of that kind, in order. */
  List<List<Integer>> parts(CpuGroup group) {
    var parts = new ArrayList<List<Integer>>();
    var left = new TreeSet<>(processors);
    while (!left.isEmpty()) {
      var part = new TreeSet<>(around(left.first(), group));
      part.add(left.first());
      part.retainAll(left);
      left.removeAll(part);
      parts.add(List.copyOf(part));
    }
    return parts;
  }

  private List<Integer> around(int processor, CpuGroup group) {
    try {
      return group.around(root, processor).stream().boxed().toList();
    } catch (IOException systemDoesNotSay) {
      return group.compareTo(CpuGroup.NUMA) >= 0 ? processors : List.of();
    }
  }
}
