package org.gamelan.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.gamelan.benchmarks.worker.Memory;

/**
 * Measures a suite. All its rows are first warmed up, so that the compiler has seen the whole mix;
 * then the contenders take short turns at each row, in shuffled order.
 */
final class Race implements AutoCloseable {
  private static final double TURN_NANOS = 3e6;
  private static final double WARM_TURN_NANOS = 10e6;

  /** A step this long gains nothing from a lead-in. */
  private static final double LONG_STEP_NANOS = 20e6;

  /** At effort 1: the warm-up of one contender and the rounds of a suite, shared by its rows. */
  private static final int WARM_TURNS = 120;

  private static final int ROUNDS = 300;
  private static final int MOST_WARM_TURNS_A_ROW = 40;
  private static final int LEAST_ROUNDS_A_ROW = 7;
  private static final int MOST_ROUNDS_A_ROW = 60;
  private static final double REHEARSAL_NANOS = 60e6;
  private static final double LONGEST_REHEARSAL_NANOS = 1e9;
  private static final int HOT_STEPS = 20_000;
  private static final int START_UP_ROUNDS = 5;
  private static final int FIRST_ROUND_TRIPS = 500;

  private static final Row MEDLEY = Row.of("the medley", "medley", 8, Memory.ARRAY);

  /** Enough for the last compiler to reach every path that the medley takes. */
  private static final int MEDLEY_STEPS = 2000;

  /**
   * How far a row may overrun its share while times fall, or while samples are of mixed classes.
   */
  private static final int OVERTIME = 3;

  /** A turn that takes less than this part of the best time so far shows that warming goes on. */
  private static final double IMPROVEMENT = 0.9;

  private static final Comparator<Row> LONGEST_FIRST =
      Comparator.comparingInt(Row::length).reversed();

  private record Entry(Contender contender, Row row) {}

  private final Suite suite;
  private final Map<Contender, List<String>> commands;
  private final double effort;
  private final List<Team> teams = new ArrayList<>();
  private final Map<Entry, Sample> latest = new HashMap<>();
  private final Random random = new Random(1);

  Race(Suite suite, Map<Contender, List<String>> commands, double effort) {
    this.suite = suite;
    this.commands = commands;
    this.effort = effort;
  }

  /** Runs every row; {@code usable} tells how many of a row's samples the table can use. */
  List<Timings> run(ToIntFunction<Timings> usable) throws IOException, InterruptedException {
    if (suite.isStartUp()) {
      return List.of(timeStartUp(suite.rows().getFirst()));
    }
    var results = new HashMap<Row, Timings>();
    var warm = new ArrayList<Row>();
    for (Row row : suite.rows()) {
      if (row.job().equals(Row.FIRST_MESSAGES)) {
        results.put(row, timeFirstMessages(row));
      } else {
        warm.add(row);
      }
    }
    start(commands.keySet());
    if (suite.trait() == Suite.Trait.AFTER_MEDLEY) {
      playMedley();
    }
    for (Row row : warm) {
      for (Team team : teams) {
        warmUp(team, row);
      }
    }
    // After collectives of 1 KiB, Intel MPI can stay at half its speed on long ones. So the C
    // libraries start afresh, and long rows go first.
    dismiss(team -> team.contender.isC);
    start(commands.keySet().stream().filter(contender -> contender.isC).toList());
    for (Row row : warm.stream().sorted(LONGEST_FIRST).toList()) {
      results.put(row, measure(row, usable));
    }
    dismiss(_ -> true);
    return suite.rows().stream().map(row -> Objects.requireNonNull(results.get(row))).toList();
  }

  private void start(Collection<Contender> contenders) throws IOException, InterruptedException {
    int first = teams.size();
    for (Contender contender : contenders) {
      teams.add(new Team(contender, Objects.requireNonNull(commands.get(contender))));
    }
    for (Team team : teams.subList(first, teams.size())) {
      team.assemble(suite.ranks());
    }
  }

  private void dismiss(Predicate<Team> chosen) throws IOException, InterruptedException {
    for (Team team : teams.stream().filter(chosen).toList()) {
      team.dismiss();
      team.close();
      teams.remove(team);
    }
  }

  private void playMedley() throws IOException, InterruptedException {
    for (Team team : teams) {
      if (!team.contender.isC) {
        runOnce(team, MEDLEY, scaled(MEDLEY_STEPS, 1));
      }
    }
  }

  private static Sample runOnce(Team team, Row row, int steps)
      throws IOException, InterruptedException {
    team.prepare(row);
    Sample sample = team.run(0, steps);
    team.verify();
    team.release();
    return sample;
  }

  private void warmUp(Team team, Row row) throws IOException, InterruptedException {
    int share = Math.clamp(WARM_TURNS / suite.rows().size(), 2, MOST_WARM_TURNS_A_ROW);
    int turns = scaled(share, share);
    team.prepare(row);
    Sample sample = team.run(0, 1);
    double best = Double.POSITIVE_INFINITY;
    boolean improving = true;
    for (int turn = 0; turn < turns || (improving && turn < OVERTIME * turns); turn++) {
      long steps = team.stepsFor(WARM_TURN_NANOS, sample);
      sample = team.run(0, steps);
      improving = sample.nanos() < IMPROVEMENT * best;
      best = Math.min(best, sample.nanos());
      // A slow step uses up several turns.
      turn += (int) (team.stepNanos(sample) / WARM_TURN_NANOS);
    }
    latest.put(new Entry(team.contender, row), sample);
    team.release();
  }

  private Timings measure(Row row, ToIntFunction<Timings> usable)
      throws IOException, InterruptedException {
    int share = Math.clamp(ROUNDS / suite.rows().size(), LEAST_ROUNDS_A_ROW, MOST_ROUNDS_A_ROW);
    int rounds = scaled(share, Timings.LEAST_SAMPLES);
    int enough = Math.max(Timings.LEAST_SAMPLES, rounds / 4);
    var timings = new Timings(row);
    for (Team team : teams) {
      team.prepare(row);
      if (!row.startsProcesses() && (row.isShort() || !team.contender.isC)) {
        rehearse(team, row);
      }
    }
    long start = System.nanoTime();
    double roundNanos = 2 * TURN_NANOS * teams.size();
    for (int round = 0; ; round++) {
      // A slow round counts as several.
      double spent = Math.max(round, (double) (System.nanoTime() - start) / roundNanos);
      int have = usable.applyAsInt(timings);
      boolean wanting =
          have < Timings.LEAST_SAMPLES
              ? round < OVERTIME * Timings.LEAST_SAMPLES || spent < OVERTIME * rounds
              : spent < rounds || (have < enough && spent < OVERTIME * rounds);
      if (!wanting) {
        break;
      }
      for (Team team : shuffled(teams)) {
        if (!timings.isDropped(team.contender)) {
          timings.add(team.contender, takeTurn(team, row));
        }
      }
      timings.dropHopeless();
    }
    for (Team team : teams) {
      team.verify();
      team.release();
    }
    return timings;
  }

  /**
   * Later rows can undo the compilation of earlier ones, and it takes so many steps to redo it. The
   * count begins again while a compiler works, or a heap is touched for the first time.
   */
  private void rehearse(Team team, Row row) throws IOException, InterruptedException {
    double steps = 0;
    double nanos = 0;
    for (double all = 0;
        steps < HOT_STEPS && nanos < REHEARSAL_NANOS && all < LONGEST_REHEARSAL_NANOS; ) {
      Sample sample = takeTurn(team, row);
      double turnNanos = Math.max(TURN_NANOS, team.stepNanos(sample));
      all += turnNanos;
      nanos = team.isWarming() ? 0 : nanos + turnNanos;
      steps = team.isWarming() ? 0 : steps + turnNanos / team.stepNanos(sample);
    }
  }

  /** The untimed lead-in refills the caches that the other contenders have used. */
  private Sample takeTurn(Team team, Row row) throws IOException, InterruptedException {
    var entry = new Entry(team.contender, row);
    Sample last = Objects.requireNonNull(latest.get(entry));
    long steps = team.stepsFor(TURN_NANOS, last);
    Sample sample = team.run(team.stepNanos(last) > LONG_STEP_NANOS ? 0 : 1 + steps / 4, steps);
    latest.put(entry, sample);
    return sample;
  }

  private Timings timeStartUp(Row row) throws IOException, InterruptedException {
    var timings = new Timings(row);
    // Round 0 fills the file cache.
    for (int round = 0; round <= scaled(START_UP_ROUNDS, Timings.LEAST_SAMPLES); round++) {
      for (var command : shuffled(List.copyOf(commands.entrySet()))) {
        long start = System.nanoTime();
        try (var launch = new Launch(command.getKey(), command.getValue())) {
          launch.finish();
          if (round > 0) {
            timings.add(command.getKey(), new Sample((double) (System.nanoTime() - start), 0, 0));
          }
        }
      }
    }
    return timings;
  }

  private Timings timeFirstMessages(Row row) throws IOException, InterruptedException {
    var timings = new Timings(row);
    for (int round = 0; round < scaled(START_UP_ROUNDS, Timings.LEAST_SAMPLES); round++) {
      for (Contender contender : shuffled(List.copyOf(commands.keySet()))) {
        start(List.of(contender));
        // A probe in a cold JVM tells nothing of the placement.
        double nanos = runOnce(teams.getFirst(), row, FIRST_ROUND_TRIPS).nanos();
        timings.add(contender, new Sample(nanos, Long.MAX_VALUE, Long.MAX_VALUE));
        dismiss(_ -> true);
      }
    }
    return timings;
  }

  private int scaled(int count, int least) {
    return Math.max(least, (int) Math.round(count * effort));
  }

  private <T> List<T> shuffled(List<T> items) {
    var copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  @Override
  public void close() throws IOException {
    for (Team team : teams) {
      team.close();
    }
  }
}
