package org.gamelan.collective.call;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import org.gamelan.messaging.Context;
import org.gamelan.transport.Processes;
import org.gamelan.transport.Routes;
import org.jspecify.annotations.Nullable;

/** How a group's ranks are spread over hosts, which count in the order of their lowest ranks. */
public final class Hosts {
  private final int[][] ranks;
  private final int[] hostOf;
  private final int mostRanks;
  private final boolean inRankOrder;

  private Hosts(List<List<Integer>> hosts, int size) {
    ranks = new int[hosts.size()][];
    hostOf = new int[size];
    int most = 0;
    int expected = 0;
    boolean ordered = true;
    for (int host = 0; host < ranks.length; host++) {
      ranks[host] = hosts.get(host).stream().mapToInt(rank -> rank).toArray();
      most = Math.max(most, ranks[host].length);
      for (int rank : ranks[host]) {
        hostOf[rank] = host;
        ordered &= rank == expected++;
      }
    }
    mostRanks = most;
    inRankOrder = ordered;
  }

  /**
   * Null unless there are two levels: several hosts, and several ranks on one of them. All ranks
   * find the same without a message, which is why a group of several jobs has one level.
   */
  public static @Nullable Hosts of(Context group) {
    Routes routes = group.engine().routes();
    if (!routes.spansHosts()) {
      return null;
    }
    var hosts = new LinkedHashMap<Long, List<Integer>>();
    for (int rank = 0; rank < group.size(); rank++) {
      long process = group.process(rank);
      if (!Processes.inSameJob(process, routes.self())) {
        return null;
      }
      hosts.computeIfAbsent(routes.hostOf(process), _ -> new ArrayList<>()).add(rank);
    }
    return hosts.size() == 1 || hosts.size() == group.size()
        ? null
        : new Hosts(List.copyOf(hosts.values()), group.size());
  }

  public int count() {
    return ranks.length;
  }

  public int hostOf(int rank) {
    return hostOf[rank];
  }

  /** A host's ranks, ascending. The array must not be changed. */
  public int[] ranksOn(int host) {
    return ranks[host];
  }

  /** Whether the ranks from the first up to the end are all on one host. */
  public boolean holdsRun(int first, int end) {
    int[] there = ranks[hostOf[first]];
    int last = Arrays.binarySearch(there, first) + end - 1 - first;
    return last < there.length && there[last] == end - 1;
  }

  /** How many ranks the fullest host has. */
  public int mostRanks() {
    return mostRanks;
  }

  /** Whether each host has a run of ranks, so that reducing host by host keeps their order. */
  public boolean isInRankOrder() {
    return inRankOrder;
  }
}
