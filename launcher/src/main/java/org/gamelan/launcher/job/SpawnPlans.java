package org.gamelan.launcher.job;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.place.Host;
import org.gamelan.launcher.place.Hosts;
import org.gamelan.launcher.place.Placement;
import org.gamelan.launcher.place.Slots;

/** Turns a rank's request to spawn into a job. */
final class SpawnPlans {
  private SpawnPlans() {}

  /**
   * The job, whose ranks take free slots first unless they name hosts. They are not bound.
   *
   * @param load how many ranks run on each host already
   */
  static JobPlan of(SpawnRequest request, JobPlan parent, Map<Host, Integer> load) {
    long size = request.parts().stream().mapToLong(SpawnRequest.Part::ranks).sum();
    Layout.requireFewEnough(size);
    Slots universe = parent.layout().universe();
    Slots slots = universe.withOwnCores();
    var programs = new ArrayList<Program>();
    var hostOfRank = new ArrayList<Host>();
    for (SpawnRequest.Part part : request.parts()) {
      var environment = new HashMap<String, String>();
      parent.programs().stream().limit(1).forEach(first -> environment.putAll(first.environment()));
      environment.putAll(part.environment());
      programs.add(
          new Program(
              part.ranks(), List.of(), part.words(), Path.of(part.directory()), environment));
      List<Host> named = namedHosts(part);
      for (int i = 0; i < part.ranks(); i++) {
        hostOfRank.add(named.isEmpty() ? slots.freest(load) : named.get(i));
        load.merge(hostOfRank.getLast(), 1, Integer::sum);
      }
    }
    return parent.spawned(
        programs, new Layout(hostOfRank, new Placement(), parent.layout().shell(), universe));
  }

  private static List<Host> namedHosts(SpawnRequest.Part part) {
    if (part.hosts().isEmpty() && part.hostFile().isEmpty()) {
      return List.of();
    }
    Slots slots =
        part.hosts().isEmpty()
            ? Hosts.ofFile(Path.of(part.hostFile()))
            : Hosts.ofList(part.hosts());
    return slots.withOwnCores().hostOfRank(part.ranks(), Slots.Order.FILL);
  }

  /** Why a job cannot start, for the rank that asked for it. */
  static String explain(Exception refusal) {
    return refusal instanceof LaunchException
        ? String.valueOf(refusal.getMessage())
        : refusal.toString();
  }
}
