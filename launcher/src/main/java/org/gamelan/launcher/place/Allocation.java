package org.gamelan.launcher.place;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gamelan.launcher.LaunchException;

/**
 * The nodes that Slurm has given to the job that this process is in.
 *
 * @param nodes their names, as Slurm spells them
 * @param slots the tasks that each is meant for
 */
public record Allocation(String id, List<String> nodes, Slots slots) {
  private static final int MOST_NODES = 100_000;
  private static final int MOST_BRACKETS = 8;
  private static final Pattern BRACKETS = Pattern.compile("\\[([^\\]]*)]");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
  private static final Pattern REPEAT = Pattern.compile("([1-9]\\d{0,5})(?:\\(x(\\d{1,5})\\))?");

  /** The allocation that these variables describe, if any. */
  public static Optional<Allocation> in(Map<String, String> environment) {
    String id = environment.get("SLURM_JOB_ID");
    String list = environment.getOrDefault("SLURM_JOB_NODELIST", "");
    if (id == null || list.isEmpty()) {
      return Optional.empty();
    }
    var nodes = new ArrayList<String>();
    for (String item : list.split(",(?![^\\[]*])", -1)) {
      if (BRACKETS.matcher(item).results().count() > MOST_BRACKETS) {
        throw unreadable(item);
      }
      expand(item, nodes);
    }
    // Inside a step, the tasks are those of the step, which may have fewer nodes.
    List<Integer> counts = counts(environment.getOrDefault("SLURM_TASKS_PER_NODE", ""));
    if (counts.size() != nodes.size()) {
      counts = counts(environment.getOrDefault("SLURM_JOB_CPUS_PER_NODE", ""));
    }
    var machine = new ThisMachine();
    var shares = new ArrayList<Slots.Share>();
    for (String node : nodes) {
      boolean isLocal =
          node.equals(environment.get("SLURMD_NODENAME"))
              || machine.isNamed(node.toLowerCase(Locale.ROOT));
      int slots = counts.size() == nodes.size() ? counts.get(shares.size()) : 1;
      shares.add(new Slots.Share(isLocal ? Host.LOCAL : Host.named(node), slots));
    }
    return Optional.of(new Allocation(id, nodes, new Slots(shares)));
  }

  /** Adds the names of a pattern such as {@code rack[1-2]n[01-04,07]}. */
  private static void expand(String pattern, List<String> nodes) {
    Matcher brackets = BRACKETS.matcher(pattern);
    if (!brackets.find()) {
      if (!pattern.matches("\\w[\\w.-]*") || nodes.size() == MOST_NODES) {
        throw unreadable(pattern);
      }
      nodes.add(pattern);
      return;
    }
    for (String text : brackets.group(1).split(",", -1)) {
      Matcher range = RANGE.matcher(text);
      if (!range.matches()) {
        throw unreadable(pattern);
      }
      String first = range.group(1);
      int last = Integer.parseInt(range.group(2) == null ? first : range.group(2));
      if (last < Integer.parseInt(first)) {
        throw unreadable(pattern);
      }
      for (int number = Integer.parseInt(first); number <= last; number++) {
        String digits = Integer.toString(number);
        String padded = "0".repeat(Math.max(0, first.length() - digits.length())) + digits;
        expand(
            pattern.substring(0, brackets.start()) + padded + pattern.substring(brackets.end()),
            nodes);
      }
    }
  }

  /** The numbers of a list such as {@code 4(x3),2}; none if it is something else. */
  private static List<Integer> counts(String list) {
    var counts = new ArrayList<Integer>();
    for (String item : list.split(",", -1)) {
      Matcher repeat = REPEAT.matcher(item);
      if (!repeat.matches() || counts.size() > MOST_NODES) {
        return List.of();
      }
      int times = repeat.group(2) == null ? 1 : Integer.parseInt(repeat.group(2));
      counts.addAll(Collections.nCopies(times, Integer.parseInt(repeat.group(1))));
    }
    return counts;
  }

  private static LaunchException unreadable(String pattern) {
    return LaunchException.usage(
        "cannot read SLURM_JOB_NODELIST at \""
            + pattern
            + "\". Name the hosts with --host, and unset it.");
  }

  /** A host as Slurm spells it, so that srun can start ranks there. */
  public Host member(Host host) {
    if (host.isLocal()) {
      return host;
    }
    String name = host.name().toLowerCase(Locale.ROOT);
    for (String node : nodes) {
      if (ThisMachine.isSameHost(name, node)) {
        return slots.shares().get(nodes.indexOf(node)).host();
      }
    }
    throw LaunchException.usage(
        "%s is not among the nodes of Slurm job %s. Leave the hosts out to use those, or pass --remote-shell ssh."
            .formatted(host.name(), id));
  }
}
