package org.gamelan.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import org.gamelan.Mpi;
import org.gamelan.error.ErrorClass;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

class PortTest {
  @Test
  void twoGroupsMeetAtAPortAgainAndAgain() {
    Job.runOnAll(
        5,
        world -> {
          boolean serving = world.rank() % 2 == 1;
          Communicator side = world.split(world.rank() % 2);
          String name =
              world.broadcast(world.rank() == 3 ? Port.open(world) : null, String.class, 3);
          for (int round = 0; round < 3; round++) {
            Intercommunicator both =
                serving ? Port.accept(side, name, 1) : Port.connect(side, name + "\0 ", round);
            assertThat(both.remoteGroup()).isEqualTo(world.group().difference(side.group()));
            assertThat(both.allreduce(world.rank(), Op.SUM)).isEqualTo(serving ? 6 : 4);
            Communicator merged = both.merge(serving);
            var reversed = merged.create(merged.group().include(4, 3, 2, 1, 0)).orElseThrow();
            assertThat(reversed.rank()).isEqualTo(4 - merged.rank());
          }
        });
  }

  @Test
  void aWrongNameFailsOnEveryRank() {
    String foreign = Mpi.call(1, Port::open).getFirst();
    Mpi.run(
        3,
        world -> {
          String own =
              world.broadcast(world.rank() == 0 ? Port.open(world) : null, String.class, 0);
          assertFails(
              ErrorClass.PORT, () -> Port.connect(world, "localhost:80", 0), "localhost:80");
          assertFails(ErrorClass.PORT, () -> Port.connect(world, foreign, 0), "another job");
          assertFails(ErrorClass.PORT, () -> Port.accept(world, own, 1), "not open at");
          if (world.rank() == 0) {
            Port.close(world, own);
          }
          assertFails(ErrorClass.PORT, () -> Port.close(world, own), "not open at");
        });
  }
}
