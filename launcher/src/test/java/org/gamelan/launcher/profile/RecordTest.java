package org.gamelan.launcher.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.gamelan.launcher.profile.Simulation.CALL;
import static org.gamelan.launcher.profile.Simulation.MILLISECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.gamelan.event.CallKind;
import org.gamelan.event.Event;
import org.gamelan.profile.RecordLayout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordTest {
  @Test
  void likeCallsOnTwoLinesAreToldApartWithFewReadings() {
    var job = new Simulation(1);
    for (int round = 0; round < 100_000; round++) {
      job.allreduce(10);
      job.allreduce(20);
    }
    assertThat(job.finish().sites.costliest(true))
        .extracting(site -> site.place, site -> site.calls)
        .containsExactlyInAnyOrder(
            tuple("Solver.java:10", 100_000L), tuple("Solver.java:20", 100_000L));
    assertThat(job.readings).isLessThan(100);
  }

  @Test
  void tagsThatNeverRepeatCostFewReadings() {
    var job = new Simulation(2);
    for (int round = 0; round < 100_000; round++) {
      job.message(0, 1, round, 10);
      job.message(0, 1, round, 20);
    }
    assertThat(job.finish().sites.costliest(true))
        .extracting(site -> site.calls)
        .containsExactly(100_000L, 100_000L);
    assertThat(job.readings).isLessThan(350);
  }

  @Test
  void rareLongCallHasItsOwnLineAmongLikeShortOnes() {
    var job = new Simulation(2);
    var random = new Random(1);
    long waited = 0;
    for (int round = 0; round < 100_000; round++) {
      boolean isLong = random.nextInt(500) == 0;
      job.work(1, isLong ? MILLISECOND : 0);
      waited += isLong ? MILLISECOND : 0;
      job.allreduce(isLong ? 20 : 10);
    }
    Site costliest = job.finish().sites.costliest(true).getFirst();
    assertThat(costliest.place).isEqualTo("Solver.java:20");
    assertThat(costliest.nanosOfRank[0]).isCloseTo(waited, withinPercentage(10));
  }

  @Test
  void firstAndLastCallsAreKeptInOrder() {
    var job = new Simulation(1);
    int calls = 123_457;
    for (int round = 0; round < calls; round++) {
      job.message(0, 0, round, 1);
    }
    RankRecord record = job.finish().ranks.getFirst();
    int[] expected =
        IntStream.concat(IntStream.range(0, 25_000), IntStream.range(calls - 25_000, calls))
            .toArray();
    assertThat(IntStream.range(0, record.keptCalls()).map(i -> record.call(i).tag()).toArray())
        .isEqualTo(expected);
    assertThat(record.sentTo(0, RecordLayout.PEER_BYTES)).isEqualTo(8L * calls);
  }

  @Test
  void noTimeIsLostPastTheLimitsOnLinesAndCommunicators() {
    var job = new Simulation(1);
    for (int line = 1; line <= 5000; line++) {
      job.work(0, 5 * MILLISECOND);
      job.allreduce(line, 1000 + line, 0);
    }
    List<Site> sites = job.finish().sites.costliest(true);
    assertThat(sites.getFirst().call).isEqualTo("other lines");
    assertThat(sites.stream().mapToLong(site -> site.nanos).sum()).isEqualTo(5000 * CALL);
  }

  @Test
  void nothingCountsAtProfilingLevelZero() {
    var job = new Simulation(1);
    for (int level : new int[] {1, 0, 0, 2, 0}) {
      job.recorders[0].accept(new Event.ProfilingLevel(job.clocks[0], level));
      job.work(0, MILLISECOND);
      job.allreduce(level);
    }
    Run run = job.finish();
    assertThat(run.sites.costliest(true))
        .extracting(site -> site.place)
        .containsExactlyInAnyOrder("Solver.java:1", "Solver.java:2");
    assertThat(run.nanos()).isEqualTo(2 * (MILLISECOND + CALL));
  }

  @Test
  void callsOfThreadsMayOverlap() throws InterruptedException {
    var job = new Simulation(1);
    var traffic = Simulation.traffic(Simulation.WORLD, 0, 0);
    job.recorders[0].accept(new Event.CallBegun(0, CallKind.RECEIVE, "receive", traffic));
    Thread.ofVirtual().start(() -> job.allreduce(2)).join();
    job.work(0, 9 * CALL);
    job.recorders[0].accept(
        new Event.CallEnded(10 * CALL, CallKind.RECEIVE, "receive", traffic, 10 * CALL));
    RankRecord record = job.finish().ranks.getFirst();
    assertThat(List.of(record.call(0), record.call(1)))
        .extracting(call -> call.site().call, call -> call.site().nanos, RankRecord.Call::thread)
        .containsExactly(tuple("allreduce", CALL, 1), tuple("receive", 10 * CALL, 0));
  }

  @Test
  void largestJobFitsThePage(@TempDir Path folder) throws IOException {
    var job = new Simulation(RecordLayout.MOST_RANKS);
    for (int round = 0; round < 60; round++) {
      job.work(700, MILLISECOND);
      job.allreduce(round);
      for (int rank = 0; rank < RecordLayout.MOST_RANKS; rank++) {
        job.message(rank, (rank + 8 * round + 1) % RecordLayout.MOST_RANKS, 0, 100);
      }
    }
    Path page = folder.resolve("page.html");
    var told = new StringBuilder();
    new Profile(Optional.of(page), Optional.empty()).write(job.finish(), told::append);
    assertThat(told).endsWith("in blocking calls on many lines, waiting for rank 700.");
    assertThat(Files.size(page)).isLessThan(8_000_000);
  }
}
