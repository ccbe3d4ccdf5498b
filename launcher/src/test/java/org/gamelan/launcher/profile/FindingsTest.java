package org.gamelan.launcher.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.launcher.profile.Simulation.MILLISECOND;

import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FindingsTest {
  @Property(seed = "1", tries = 25)
  void slowRankIsNamedAtAnyTimeScale(
      @ForAll @IntRange(min = 2, max = 9) int size,
      @ForAll @IntRange(max = 8) int choice,
      @ForAll @IntRange(min = 5, max = 10) int digits) {
    int slow = choice % size;
    long step = Math.powExact(10L, digits);
    var job = new Simulation(size);
    for (int round = 0; round < 300; round++) {
      for (int rank = 0; rank < size; rank++) {
        job.work(rank, rank == slow ? 10 * step : 6 * step);
      }
      job.allreduce(88);
    }
    var others = new BitSet();
    others.set(0, size);
    others.clear(slow);
    assertThat(job.headlines())
        .containsExactly(
            Words.subject(others, "spends", "spend")
                + " 40% of the run in allreduce at Solver.java:88, waiting for rank "
                + slow
                + ".");
  }

  @Test
  void blameFollowsAChainOfWaitsAndSparesABusyBystander() {
    var job = new Simulation(5);
    for (int round = 0; round < 200; round++) {
      job.work(3, MILLISECOND);
      job.work(4, MILLISECOND);
      for (int rank = 3; rank > 0; rank--) {
        job.message(rank, rank - 1, 0, 12);
      }
    }
    assertThat(job.headlines())
        .containsExactly(
            "Ranks 0-2 spend 100% of the run in receive at Solver.java:12, waiting for rank 3.");
  }

  @Test
  void eachCommunicatorWaitsForItsOwnMembers() {
    var job = new Simulation(5);
    for (int round = 0; round < 200; round++) {
      job.work(1, MILLISECOND);
      job.work(4, MILLISECOND);
      job.allreduce(10, 1, 0, 1);
      job.allreduce(20, 2, 2, 3, 4);
    }
    assertThat(job.headlines())
        .containsExactly(
            "Ranks 2, 3 spend 100% of the run in allreduce at Solver.java:20, waiting for rank 4.",
            "Rank 0 spends 100% of the run in allreduce at Solver.java:10, waiting for rank 1.");
  }

  @Test
  void noRankIsBlamedForWorkThatVariesAtRandom() {
    var job = new Simulation(7);
    var random = new Random(1);
    for (int round = 0; round < 500; round++) {
      for (int rank = 0; rank < 7; rank++) {
        job.work(rank, random.nextLong(MILLISECOND));
      }
      job.allreduce(88);
    }
    assertThat(job.headlines())
        .singleElement()
        .asString()
        .startsWith("Ranks 0-6 spend")
        .endsWith("waiting for a different rank from call to call.");
  }

  @Test
  void slowRankIsFoundAmongNoise() {
    var job = new Simulation(33);
    var random = new Random(1);
    for (int round = 0; round < 500; round++) {
      for (int rank = 0; rank < 33; rank++) {
        job.work(rank, random.nextLong(MILLISECOND) + (rank == 20 ? MILLISECOND / 3 : 0));
      }
      job.allreduce(88);
    }
    assertThat(job.headlines().getFirst()).endsWith("waiting most often for rank 20.");
  }

  @Test
  void callsThatWaitForNobodyBlameNobody() {
    var job = new Simulation(3);
    for (int round = 0; round < 20_000; round++) {
      job.allreduce(5);
    }
    assertThat(job.headlines())
        .containsExactly("Ranks 0-2 spend 100% of the run in allreduce at Solver.java:5.");
  }

  @Test
  void rankThatEndsLateIsNamedThoughNoneWaits() {
    var job = new Simulation(3);
    for (int rank = 0; rank < 3; rank++) {
      job.work(rank, (rank == 1 ? 3000 : 1000) * MILLISECOND);
    }
    assertThat(job.headlines())
        .containsExactly("Rank 1 goes on for 2 s after ranks 0, 2 have finished.");
  }

  @Test
  void balancedRunHasNothingToBlame() {
    var job = new Simulation(3);
    for (int rank = 0; rank < 3; rank++) {
      job.work(rank, 100 * MILLISECOND);
    }
    job.allreduce(1);
    assertThat(job.headlines())
        .containsExactly("No rank spends more than 5% of the run in blocking MPI calls.");
  }
}
