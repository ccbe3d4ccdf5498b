package org.gamelan.launcher.place;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.gamelan.settings.Setting;

/**
 * The processors that each rank of a host is held to. Ranks count from 0 on each host here.
 *
 * @param processors one list per rank; empty if ranks are not bound
 */
public record Binding(List<List<Integer>> processors) {
  public static final Binding NONE = new Binding(List.of());

  /** The command that runs a rank's own on its processors, from the first thread on. */
  public List<String> apply(int rank, List<String> command) {
    if (processors.isEmpty()) {
      return command;
    }
    var bound = new ArrayList<>(List.of("taskset", "-c", listOf(rank)));
    bound.addAll(command);
    return bound;
  }

  /** A bound rank sees its own processors alone, and would take the host for crowded. */
  public Map<String, String> environment() {
    if (processors.isEmpty()) {
      return Map.of();
    }
    long shared = processors.stream().flatMap(List::stream).distinct().count();
    return Map.of(Setting.CORES.variable(), Long.toString(shared));
  }

  /** What {@code --report-bindings} says of a rank. */
  String describe(int rank) {
    return processors.isEmpty() ? " is not bound" : " is bound to processors " + listOf(rank);
  }

  private String listOf(int rank) {
    return processors.get(rank).stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}
