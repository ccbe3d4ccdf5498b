package org.gamelan.launcher.profile;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.gamelan.launcher.profile.Finding.Kind;
import org.gamelan.profile.RecordLayout;
import org.gamelan.profile.State;

/** What a run shows, most important first. */
final class Findings {
  /** A smaller share of the run is not worth a sentence. */
  private static final double NOTABLE = 0.05;

  private static final int MOST_CALLS = 4;
  private static final int MOST_PLACES = 6;

  private final Run run;
  private final Waits waits;
  private final Costs costs;
  private final List<Finding> found = new ArrayList<>();

  private Findings(Run run, Waits waits) {
    this.run = run;
    this.waits = waits;
    costs = new Costs(run, waits);
  }

  static List<Finding> of(Run run, Waits waits) {
    var findings = new Findings(run, waits);
    findings.failure();
    if (!run.recorded().isEmpty()) {
      findings.costs();
    }
    findings.missing();
    findings.crowding();
    return findings.found;
  }

  private void failure() {
    if (run.failure.isEmpty()) {
      return;
    }
    Map<String, BitSet> places = new LinkedHashMap<>();
    for (RankRecord record : run.recorded()) {
      long state = record.lastState();
      if (state != State.ABSENT) {
        String place = State.isCall(state) ? "in " + record.site(state).title() : outside(record);
        places.computeIfAbsent(place, _ -> new BitSet()).set(record.rank);
      }
    }
    var detail = new StringJoiner(" ").add("The profile covers the run up to then.");
    places.entrySet().stream()
        .limit(MOST_PLACES)
        .forEach(
            at -> detail.add(Words.subject(at.getValue(), "was ", "were ") + at.getKey() + "."));
    found.add(new Finding(Kind.FAILURE, "The job failed: " + run.failure + ".", detail.toString()));
  }

  private static String outside(RankRecord record) {
    int kept = record.keptCalls();
    return "outside MPI" + (kept == 0 ? "" : ", after " + record.call(kept - 1).site().title());
  }

  private void costs() {
    int before = found.size();
    long notable = (long) (NOTABLE * run.nanos());
    for (Site site : run.sites.costliest(true)) {
      if (site.mostOfOneRank() >= notable && found.size() - before < MOST_CALLS) {
        found.add(costs.of(site));
      }
    }
    stragglers();
    if (found.size() == before) {
      var inCalls = new long[run.size()];
      run.ranks.forEach(record -> inCalls[record.rank] = record.callNanos());
      found.add(
          run.ranks.stream().anyMatch(record -> record.callNanos() >= notable)
              ? costs.spread(inCalls, waits.overall)
              : new Finding(
                  Kind.NOTE,
                  "No rank spends more than 5% of the run in blocking MPI calls.",
                  costs.hottestLine()));
    }
  }

  /** Finalizing waits for nobody, so a rank can be late without any other waiting in a call. */
  private void stragglers() {
    List<RankRecord> done = run.ranks.stream().filter(RankRecord::hasFinalized).toList();
    if (done.size() < 2 || !run.failure.isEmpty()) {
      return;
    }
    long usual =
        done.stream().mapToLong(RankRecord::ended).sorted().toArray()[(done.size() - 1) / 2];
    long lateness = run.ended() - usual;
    if (lateness < 2 * NOTABLE * run.nanos()) {
      return;
    }
    var late = new BitSet();
    var early = new BitSet();
    done.forEach(each -> (each.ended() - usual > lateness / 2 ? late : early).set(each.rank));
    if (!late.isEmpty()) {
      String headline =
          Words.subject(late, "goes", "go")
              + " on for "
              + Words.time((double) lateness)
              + " after "
              + Words.ranks(early)
              + (early.cardinality() == 1 ? " has" : " have")
              + " finished.";
      found.add(new Finding(Kind.COST, headline, costs.compare(late, early)));
    }
  }

  private void missing() {
    var missing = new BitSet();
    run.ranks.forEach(record -> missing.set(record.rank, !record.exists()));
    if (!missing.isEmpty()) {
      found.add(
          new Finding(
              Kind.NOTE,
              Words.subject(missing, "has", "have") + " no record.",
              "A rank has none if its host was lost, or if it never started MPI. Ranks that are"
                  + " threads are not recorded."));
    }
  }

  private void crowding() {
    Map<String, Integer> ranksOfHost = new LinkedHashMap<>();
    run.hostOfRank.forEach(host -> ranksOfHost.merge(host, 1, Integer::sum));
    for (RankRecord record : run.recorded()) {
      String host = run.hostOfRank.get(record.rank);
      int ranks = ranksOfHost.getOrDefault(host, 0);
      long cores = record.word(RecordLayout.CORES);
      if (ranks > cores) {
        found.add(
            new Finding(
                Kind.NOTE,
                ranks
                    + " ranks share "
                    + cores
                    + (cores == 1 ? " core on " : " cores on ")
                    + host
                    + ".",
                "Time spent waiting for a core shows up as time in calls and in the ranks' own"
                    + " code. For true figures, run at most one rank on each core."));
        return;
      }
    }
  }
}
