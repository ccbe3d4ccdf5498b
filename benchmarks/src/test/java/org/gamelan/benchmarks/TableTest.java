package org.gamelan.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.benchmarks.Contender.GAMELAN;
import static org.gamelan.benchmarks.Contender.INTEL;
import static org.gamelan.benchmarks.Contender.MPICH;

import java.util.List;
import org.gamelan.benchmarks.worker.Memory;
import org.junit.jupiter.api.Test;

class TableTest {
  private static final long NEAR = 40;
  private static final long FAR = 220;

  private static Timings row(String name, boolean counted) {
    return new Timings(new Row(name, "job", 8, Memory.LIBRARY, counted));
  }

  private static void add(Timings timings, Contender contender, long probe, double... times) {
    for (double nanos : times) {
      timings.add(contender, new Sample(nanos, probe, probe));
    }
  }

  private static Timings steady(String name, boolean counted, double ours, double intel) {
    Timings timings = row(name, counted);
    add(timings, GAMELAN, FAR, ours, ours, ours);
    add(timings, INTEL, FAR, intel, intel, intel);
    return timings;
  }

  private static Table table(Contender... contenders) {
    return new Table(new Suite("some", 2, List.of()), List.of(contenders));
  }

  @Test
  void comparesMediansOfTheClassThatAllHave() {
    Timings timings = row("a", true);
    add(timings, GAMELAN, NEAR, 10, 10, 10, 10, 10, 10);
    add(timings, GAMELAN, FAR, 100, 9000, 300, 200);
    add(timings, INTEL, NEAR, 20);
    add(timings, INTEL, FAR, 500, 400, 600);
    add(timings, MPICH, FAR, 800, 800, 800);
    timings.add(INTEL, new Sample(1, NEAR, FAR));
    timings.add(INTEL, new Sample(1, FAR, 50_000));

    assertThat(timings.commonest()).isEqualTo(Placement.FAR);
    assertThat(timings.median(GAMELAN, Placement.FAR)).hasValue(250);
    assertThat(timings.ratio(GAMELAN, Placement.FAR)).hasValue(2);
  }

  @Test
  void saysSoWhenTheClassesDiffer() {
    Timings timings = row("a", true);
    add(timings, GAMELAN, NEAR, 10, 10, 10);
    add(timings, INTEL, FAR, 20, 20, 20);

    assertThat(timings.commonest()).isEqualTo(Placement.ANY);
    assertThat(table(GAMELAN, INTEL).render(List.of(timings), _ -> Placement.NEAR))
        .contains("| a | near | 0 | - | - | - |")
        .doesNotContain("mean");
  }

  @Test
  void dropsOnlyHopelessLibrariesOfC() {
    Timings timings = steady("a", true, 90_000, 1000);
    add(timings, MPICH, NEAR, 28_000_000);
    timings.dropHopeless();
    assertThat(timings.isDropped(MPICH)).isFalse();

    add(timings, MPICH, NEAR, 28_000_000);
    timings.dropHopeless();
    assertThat(table(GAMELAN, MPICH, INTEL).render(List.of(timings), Timings::commonest))
        .contains("| a | far | 3 | 90.0 | ~28000 | 1.00 | 0.01x |");
  }

  @Test
  void theMeanCapsRatiosAndLeavesOutRowsAside() {
    var results =
        List.of(
            steady("won", true, 100, 10_000),
            steady("lost", true, 1600, 900),
            steady("aside", false, 1000, 1));

    assertThat(table(GAMELAN, INTEL).render(results, Timings::commonest))
        .isEqualTo(
            """
            ### some (2 ranks, microseconds)

            | Row | Placement | Samples | Gamelan | Intel MPI | Best C / Gamelan |
            |---|---|--:|--:|--:|--:|
            | won | far | 3 | 0.100 | 10.0 | 100.00x |
            | lost | far | 3 | 1.60 | 0.900 | 0.56x |
            | (aside) | far | 3 | 1.00 | 0.00100 | 0.00x |

            Gamelan: geometric mean 1.50x over 2 of 2 rows; worst 0.56x (lost).
            """);
  }

  @Test
  void aStepIsTakenWithinOneClassOfSamples() {
    Timings below = steady("below", false, 100, 100);
    add(below, GAMELAN, NEAR, 10, 10, 10, 10);
    add(below, INTEL, NEAR, 10, 10, 10, 10);
    var above = new Timings(row("above", false).row.within(1.5, below.row));
    add(above, GAMELAN, FAR, 160, 160, 160);
    add(above, INTEL, FAR, 300, 300, 300);

    assertThat(Steps.render(List.of(GAMELAN, INTEL), List.of(below, above)))
        .endsWith("| below | above | far | 1.60x | 3.00x | **over** 1.50x |\n");
    assertThat(Steps.render(List.of(GAMELAN, INTEL), List.of(above))).isEmpty();
  }

  @Test
  void theSummaryWeighsRowsAlikeAndListsTheLostOnes() {
    var summary = new Summary();
    summary.add(scores("one", steady("won", true, 1, 100), steady("aside", false, 9, 1)));
    assertThat(summary.spansSuites()).isFalse();
    summary.add(scores("two", steady("level", true, 1, 1), steady("lost", true, 4, 1)));

    assertThat(summary.spansSuites()).isTrue();
    assertThat(summary.render())
        .contains("| one | 1 | 4.00x | 100.00x |\n| two | 2 | 0.50x | 0.25x |")
        .contains("geometric mean 1.00x over 3 rows, of which 1 under 0.95x.")
        .endsWith("|---|---|--:|\n| two | lost | 0.25x |\n");
  }

  private static List<Score> scores(String suite, Timings... results) {
    return new Table(new Suite(suite, 2, List.of()), List.of(GAMELAN, INTEL))
        .scores(List.of(results), Timings::commonest);
  }
}
