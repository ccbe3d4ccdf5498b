package org.gamelan.launcher.place;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Hosts in the order in which they were named, and how many ranks each mention is meant for. Slots
 * give a job's default size and share out its ranks. They are no limit.
 */
public record Slots(List<Share> shares) {
  /**
   * One mention of a host.
   *
   * @param slots 0 if that is left to the host's cores, which counts as 1 until they are known
   */
  public record Share(Host host, int slots) {
    private int weight() {
      return Math.max(1, slots);
    }
  }

  /** How ranks are given to hosts. */
  public enum Order {
    /** One host's slots are filled before the next's. */
    FILL,
    /** Each host gets as many ranks as with {@link #FILL}, but they are numbered in turns. */
    NUMBER_IN_TURNS,
    /** Each host gets a rank in turn, while it has slots. */
    DEAL
  }

  public static final Slots THIS_MACHINE = new Slots(List.of(new Share(Host.LOCAL, 0)));

  public List<Host> hosts() {
    return shares.stream().map(Share::host).distinct().toList();
  }

  /** The hosts whose slots are left to their cores. */
  public List<Host> openHosts() {
    return shares.stream().filter(share -> share.slots == 0).map(Share::host).toList();
  }

  /** These slots, with the given numbers for the hosts that have one. */
  public Slots with(Map<Host, Integer> numbers) {
    var seen = new HashSet<Host>();
    var changed = new ArrayList<Share>();
    for (Share share : shares) {
      Integer number = numbers.get(share.host);
      if (number == null) {
        changed.add(share);
      } else if (seen.add(share.host)) {
        changed.add(new Share(share.host, number));
      }
    }
    return new Slots(changed);
  }

  /** These slots, with this machine's cores in place of a number that was left open for it. */
  public Slots withOwnCores() {
    var known = new ArrayList<Share>();
    for (Share share : shares) {
      boolean isOpen = share.slots == 0 && share.host.isLocal();
      known.add(isOpen ? new Share(share.host, Runtime.getRuntime().availableProcessors()) : share);
    }
    return new Slots(known);
  }

  /** The first host with a slot that the load leaves free, or else the least overloaded. */
  public Host freest(Map<Host, Integer> load) {
    var capacities = new LinkedHashMap<Host, Double>();
    shares.forEach(share -> capacities.merge(share.host, (double) share.weight(), Double::sum));
    return Collections.min(
        capacities.keySet(),
        Comparator.comparingDouble(
            host -> Math.floor(load.getOrDefault(host, 0) / capacities.getOrDefault(host, 1.0))));
  }

  public int total() {
    return (int) Math.min(Integer.MAX_VALUE, shares.stream().mapToLong(Share::weight).sum());
  }

  /** The host of each of so many ranks. Ranks beyond the slots are shared out in proportion. */
  public List<Host> hostOfRank(int ranks, Order order) {
    boolean allHaveSlots = order == Order.DEAL && ranks < total();
    int rounds = allHaveSlots ? 1 : ranks / total();
    int left = allHaveSlots ? 0 : ranks % total();
    var filled = new ArrayList<Host>();
    var counts = new LinkedHashMap<Host, Long>();
    for (Share share : shares) {
      int extra = Math.min(left, share.weight());
      left -= extra;
      int count = rounds * share.weight() + extra;
      if (order == Order.FILL) {
        filled.addAll(Collections.nCopies(count, share.host));
      } else if (count > 0) {
        counts.merge(share.host, (long) count, Long::sum);
      }
    }
    return order == Order.FILL ? filled : inTurns(counts, ranks);
  }

  private static List<Host> inTurns(Map<Host, Long> left, int ranks) {
    var hosts = new ArrayList<Host>();
    while (hosts.size() < ranks) {
      hosts.addAll(left.keySet());
      left.replaceAll((_, count) -> count - 1);
      left.values().removeIf(count -> count == 0);
    }
    return List.copyOf(hosts.subList(0, ranks));
  }
}
