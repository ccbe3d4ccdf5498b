package org.gamelan.system.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.Test;

/** The dialect has one world for each process, so its tests are real jobs. */
class OpenMpiDialectTest {
  @Test
  void everyCheckPassesOnThreeRanks() {
    Result result =
        job(3, Checks.class).failed(0, "gave the datatype DOUBLE with a buffer of other");
    assertThat(result.err().lines())
        .allMatch(line -> line.matches(".*(gave the datatype|the root sent).*"));
    assertThat(result.lines())
        .containsExactlyElementsOf(Checks.all().stream().map(check -> check.getName()).toList());
  }

  @Test
  void anErrorEndsTheJobWithOneReport() {
    Result result = job(3, Mistakes.class, "badRank");
    result.failed(6, "mpiexec: ", "MPI_ERR_RANK on rank ", "in Comm.send: the destination is 3");
    assertThat(result.err().lines().toList().getLast()).contains("Mistakes.main(Mistakes.java:");
    assertThat(result.out()).isEmpty();
  }

  @Test
  void usingNullCommunicatorNamesTheCallThatMadeIt() {
    job(2, Mistakes.class, "outsider")
        .failed(
            5, "on rank 1 in Comm.barrier: this rank is not a member", "from Intracomm.create at ");
  }

  @Test
  void broadcastShorterThanTheReceiversCountIsExplained() {
    job(2, Mistakes.class, "shortBroadcast").failed(40, "has 3 INT where rank 1 expects 8 INT");
  }

  @Test
  void aWindowOnAnotherGroupsCommunicatorNamesTheCallThatMadeIt() {
    job(3, Mistakes.class, "swappedGroups")
        .failed(5, "on rank 0 in new Win: this rank is not a member", "from Intracomm.create at ");
  }

  @Test
  void abortGivesItsStatus() {
    job(2, Mistakes.class, "abortFromThread").failed(42, "mpiexec: ");
  }

  private static Result job(int ranks, Class<?> main, Object... arguments) {
    return Command.ranks(ranks, main, arguments)
        .env("CLASSPATH", System.getProperty("java.class.path"))
        .run();
  }
}
