package org.gamelan.launcher.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.job.Layout;
import org.gamelan.launcher.place.Allocation;
import org.gamelan.launcher.place.Host;
import org.gamelan.launcher.place.Placement;
import org.gamelan.launcher.place.Slots;
import org.gamelan.launcher.remote.RemoteHost;
import org.gamelan.launcher.remote.RemoteShell;

/** Decides how many ranks each program of a job has, and the host of each. */
final class Seating {
  private record Party(Slots slots, int ranks) {}

  private final PlacementOptions options;
  private final Installation installation = Installation.current();

  /** Only the commands in bin use it: a program that launches itself stays on its machine. */
  private final Optional<Allocation> allocation =
      installation.isEmbedded() ? Optional.empty() : Allocation.in(System.getenv());

  private final Map<Host, Integer> counted = new HashMap<>();
  private final List<Party> parties = new ArrayList<>();

  Seating(PlacementOptions options) {
    this.options = options;
  }

  /** Adds a program of mpiexec, and returns its size. Without hosts it shares the first one's. */
  int add(ProgramOptions program, boolean isAlone) {
    Optional<Slots> named = program.hosts();
    return add(program.ranks(), named, isAlone || named.isPresent() ? 0 : 1);
  }

  /** Adds mpjrun's program, whose default size does not depend on its machines file. */
  int addMpj(OptionalInt asked, Optional<Slots> named) {
    return add(asked, named, named.isPresent() ? Runtime.getRuntime().availableProcessors() : 0);
  }

  /**
   * Unless a size is asked for or follows from a pattern, it is {@code usual}; for 0, the slots.
   */
  private int add(OptionalInt asked, Optional<Slots> named, int usual) {
    Slots slots = named.map(this::inAllocation).orElseGet(this::unnamed);
    boolean hasPattern = options.placement.hasPattern();
    if (hasPattern || (asked.isEmpty() && usual == 0)) {
      slots = slots.with(count(hasPattern ? slots.hosts() : slots.openHosts()));
    }
    int ranks = asked.orElse(hasPattern || usual == 0 ? slots.total() : usual);
    parties.add(new Party(slots, ranks));
    return ranks;
  }

  private Slots unnamed() {
    if (!parties.isEmpty()) {
      return parties.getFirst().slots();
    }
    return allocation.isPresent() ? allocation.get().slots() : Slots.THIS_MACHINE;
  }

  private Slots inAllocation(Slots named) {
    if (allocation.isEmpty() || !shell().isSrun()) {
      return named;
    }
    return new Slots(
        named.shares().stream()
            .map(share -> new Slots.Share(allocation.get().member(share.host()), share.slots()))
            .toList());
  }

  private RemoteShell shell() {
    return RemoteShell.choose(options.remoteShell, allocation.isPresent());
  }

  /** How many ranks each host is good for. Other hosts are asked, if that depends on them. */
  private Map<Host, Integer> count(List<Host> hosts) {
    Placement placement = options.placement;
    var unknown = new ArrayList<Host>();
    for (Host host : hosts) {
      if (placement.ranksOnAnyHost() > 0) {
        counted.put(host, placement.ranksOnAnyHost());
      } else if (host.isLocal()) {
        counted.put(host, placement.ranksOnThisHost());
      } else if (!counted.containsKey(host)) {
        unknown.add(host);
      }
    }
    if (!unknown.isEmpty()) {
      Layout.requireFewEnough(unknown);
      List<Integer> counts = RemoteHost.count(unknown, placement, shell(), installation);
      for (int i = 0; i < unknown.size(); i++) {
        counted.put(unknown.get(i), counts.get(i));
      }
    }
    var counts = new HashMap<>(counted);
    counts.keySet().retainAll(new HashSet<>(hosts));
    return counts;
  }

  /** Programs with the same hosts share their slots, one after another. */
  Layout layout() {
    long size = 0;
    var totals = new HashMap<List<Host>, Integer>();
    for (Party party : parties) {
      size += party.ranks();
      totals.merge(party.slots().hosts(), party.ranks(), Integer::sum);
    }
    Layout.requireFewEnough(size);

    var seats = new HashMap<List<Host>, Iterator<Host>>();
    var hostOfRank = new ArrayList<Host>();
    for (Party party : parties) {
      Iterator<Host> free =
          seats.computeIfAbsent(
              party.slots().hosts(),
              hosts ->
                  party
                      .slots()
                      .hostOfRank(totals.getOrDefault(hosts, 0), options.placement.order())
                      .iterator());
      for (int i = 0; i < party.ranks(); i++) {
        hostOfRank.add(free.next());
      }
    }
    return new Layout(hostOfRank, options.placement, shell(), parties.getFirst().slots());
  }
}
