package org.gamelan.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.gamelan.Mpi;
import org.gamelan.settings.Setting;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The search for deadlocks sees one job. */
class StallsTest {
  @BeforeEach
  void lookSoon() {
    System.setProperty(Setting.STALL_SECONDS.property(), "0.1");
  }

  @AfterEach
  void lookAsUsual() {
    System.clearProperty(Setting.STALL_SECONDS.property());
  }

  @Test
  void waitingForAnotherJobIsNoDeadlock() {
    Jobs.link(
        Job.THREADS,
        2,
        2,
        (world, other, isServer) -> {
          if (isServer && world.rank() == 1) {
            assertThat(other.receiveObject(String.class, Mpi.ANY_SOURCE, 0)).isEqualTo("late");
          } else if (!isServer && world.rank() == 0) {
            Thread.sleep(1000);
            other.sendObject("late", 1, 0);
          }
          world.barrier();
        });
  }

  @Test
  void waitingForAJobThatHasFinalizedIsOne() {
    assertThatThrownBy(
            () ->
                Jobs.link(
                    Job.THREADS,
                    1,
                    3,
                    (_, other, isServer) -> {
                      if (isServer) {
                        other.receive(new int[1], 1, 5);
                      }
                    }))
        .hasMessageContaining("from 1 of another job, tag 5")
        .hasMessageContaining("has finalized or ended");
  }
}
