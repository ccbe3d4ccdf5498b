package org.gamelan.launcher.job;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.place.Host;
import org.gamelan.launcher.place.Placement;
import org.gamelan.launcher.place.Slots;
import org.gamelan.launcher.remote.RemoteShell;

/**
 * Where a job's ranks run.
 *
 * @param placement how each host binds its ranks
 * @param shell how other hosts are reached
 * @param universe all that the user has named, which spawned jobs may use too
 */
public record Layout(
    List<Host> hostOfRank, Placement placement, RemoteShell shell, Slots universe) {
  public static final int MOST_RANKS = 16_384;
  private static final int MOST_RANKS_ON_HOST = 4096;
  private static final int MOST_HOSTS = 1024;

  /** Refuses a job that is too large. */
  public Layout {
    Map<Host, List<Integer>> ranks = ranksByHost(hostOfRank);
    requireFewEnough(ranks.keySet());
    for (List<Integer> onHost : ranks.values()) {
      if (onHost.size() > MOST_RANKS_ON_HOST) {
        throw LaunchException.usage(
            onHost.size()
                + " ranks are too many: one host runs at most "
                + MOST_RANKS_ON_HOST
                + ".");
      }
    }
  }

  /** Refuses more ranks than one job may have. */
  public static void requireFewEnough(long ranks) {
    if (ranks > MOST_RANKS) {
      throw LaunchException.usage(
          ranks + " ranks are too many: this launcher runs at most " + MOST_RANKS + ".");
    }
  }

  /** Refuses more hosts than one launcher can log in to. */
  public static void requireFewEnough(Collection<Host> hosts) {
    if (hosts.size() > MOST_HOSTS) {
      throw LaunchException.usage(
          "%d hosts are too many: this launcher reaches at most %d. Start the job with srun."
              .formatted(hosts.size(), MOST_HOSTS));
    }
  }

  Map<Host, List<Integer>> ranksByHost() {
    return ranksByHost(hostOfRank);
  }

  private static Map<Host, List<Integer>> ranksByHost(List<Host> hostOfRank) {
    var ranks = new LinkedHashMap<Host, List<Integer>>();
    for (int rank = 0; rank < hostOfRank.size(); rank++) {
      ranks.computeIfAbsent(hostOfRank.get(rank), _ -> new ArrayList<>()).add(rank);
    }
    return ranks;
  }
}
