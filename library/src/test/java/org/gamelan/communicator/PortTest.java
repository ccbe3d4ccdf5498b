package org.gamelan.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import org.gamelan.Mpi;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.info.Info;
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
          assertFails(ErrorClass.PORT, () -> Port.connect(world, foreign, 0), "its job has ended");
          assertFails(
              ErrorClass.PORT,
              () -> Port.connect(world, "gamelan:1:2:3", 0),
              "not the name of a port");
          String elsewhere = foreign.replaceFirst(":\\w+:", ":1:");
          assertFails(
              ErrorClass.PORT,
              () -> Port.connect(world, elsewhere, 0),
              "GAMELAN_PORT_REACH=network");
          assertFails(
              ErrorClass.PORT,
              () -> Port.accept(world, own, Info.of("timeout", "0.05"), 0),
              "nobody connected within 0.05");
          assertFails(
              ErrorClass.INFO_VALUE,
              () -> Port.accept(world, own, Info.of("timeout", "soon"), 0),
              "soon");
          assertFails(ErrorClass.PORT, () -> Port.accept(world, own, 1), "not open at");
          if (world.rank() == 0) {
            Port.close(world, own);
          }
          assertFails(ErrorClass.PORT, () -> Port.close(world, own), "not open at");
        });
  }

  @Test
  void aPortOfAJobOnOneMachineIsOnLoopbackAlone() {
    String name = Mpi.call(1, Port::open).getFirst();
    assertThat(name)
        .matches("gamelan:\\w+:\\w+:\\p{XDigit}{32},[^,]+,(127\\.0\\.0\\.1|[0:]+1),\\d+");
  }

  @Test
  void onlyTheSecretOpensAPortAndThoseWhoGaveUpAreSkipped() {
    Job.THREADS.run(
        2,
        world -> {
          Communicator self = Mpi.of(world).self();
          String name =
              world.broadcast(world.rank() == 0 ? Port.open(world) : null, String.class, 0);
          if (world.rank() == 1) {
            String guess = name.replaceFirst("\\p{XDigit}{32}", "0".repeat(32));
            assertFails(
                ErrorClass.PORT, () -> Port.connect(self, guess, 0), "another program listens");
            assertFails(
                ErrorClass.PORT,
                () -> Port.connect(self, name, Info.of("timeout", "0.3"), 0),
                "did not accept");
          }
          world.barrier();
          var both = world.rank() == 0 ? poll(self, name) : Port.connect(self, name, 0);
          assertThat(both.allreduce(world.rank(), Op.SUM)).isEqualTo(1 - world.rank());
        });
  }

  @Test
  void closingAPortSendsAwayThoseWhoWait() {
    Job.THREADS.run(
        2,
        world -> {
          String name =
              world.broadcast(world.rank() == 0 ? Port.open(world) : null, String.class, 0);
          if (world.rank() == 0) {
            Thread.sleep(100);
            Port.close(world, name);
          } else {
            assertFails(
                ErrorClass.PORT, () -> Port.connect(Mpi.of(world).self(), name, 0), "closed");
          }
        });
  }

  private static Intercommunicator poll(Communicator self, String name) {
    while (true) {
      try {
        return Port.accept(self, name, Info.of("timeout", "0"), 0);
      } catch (MpiException e) {
        assertThat(e).hasMessageContaining("nobody connected");
      }
    }
  }
}
