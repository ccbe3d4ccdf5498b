package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import mpi.MPI;
import mpi.MPIException;
import org.gamelan.Session;
import org.gamelan.event.Event;
import org.gamelan.tool.Tools;
import org.junit.jupiter.api.Test;

/** A program in a dialect reaches the tool interface through a session. */
class DialectEventsTest {
  static final class Program {
    private Program() {}

    static void main(String[] arguments) throws MPIException {
      MPI.Init(arguments);
      var calls = new ArrayList<String>();
      try (var session = Session.start();
          var tools = Tools.open(session.createCommunicator(Session.SELF, "tool"))) {
        tools.listen(
            Event.CallEnded.class,
            ended -> calls.add(ended.kind() + " " + ended.traffic().bytes()));
        int other = 1 - MPI.COMM_WORLD.getRank();
        MPI.COMM_WORLD.send(new int[3], 2, MPI.INT, other, 0);
        MPI.COMM_WORLD.recv(new int[3], 3, MPI.INT, other, 0);
        MPI.COMM_WORLD.bcast(new long[4], 4, MPI.LONG, 0);
        MPI.COMM_WORLD.iBarrier().waitFor();
      }
      MPI.Finalize();
      IO.println(calls);
    }
  }

  @Test
  void eachBlockingCallIsOneEvent() {
    assertThat(Command.ranks(2, Program.class).run().succeeded().lines())
        .hasSize(2)
        .containsOnly("[SEND 8, RECEIVE 8, COLLECTIVE 32, WAIT 0]");
  }
}
