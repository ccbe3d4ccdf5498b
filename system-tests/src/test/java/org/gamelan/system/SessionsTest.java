package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import org.gamelan.Mpi;
import org.gamelan.Session;
import org.gamelan.communicator.Communicator;
import org.gamelan.group.Group;
import org.gamelan.reduction.Op;
import org.junit.jupiter.api.Test;

/** Sessions in processes of their own, which join the job once and leave it as they exit. */
class SessionsTest {
  static final class Program {
    private Program() {}

    static void main(String[] arguments) {
      switch (arguments[0]) {
        case "turns" -> turns();
        case "beside" -> beside();
        default -> Session.start();
      }
    }

    private static int sum(Session session) {
      Communicator all = session.createCommunicator(Session.WORLD, "sum");
      return all.allreduce(all.rank(), Op.SUM);
    }

    /** Rank 0 keeps one session, while the others are now and then without any. */
    private static void turns() {
      Session first = Session.start();
      boolean keeps = first.group(Session.WORLD).rank().orElseThrow() == 0;
      int total = sum(first);
      for (int i = 0; i < 3; i++) {
        if (!keeps) {
          first.close();
        }
        try (var next = Session.start()) {
          total += sum(next);
        }
      }
      first.close();
      boolean before = Mpi.hasStarted();
      for (int i = 0; i < 2; i++) {
        try (var mpi = Mpi.start()) {
          total += mpi.world().allreduce(100, Op.SUM);
        }
      }
      IO.println(total + " " + before + " " + Mpi.hasStarted());
    }

    /** Rank 2 never has a session, and may be gone before the others use theirs. */
    private static void beside() {
      Session session;
      try (var mpi = Mpi.start()) {
        if (mpi.world().rank() == 2) {
          return;
        }
        session = Session.start();
      }
      try (session) {
        Group pair = session.group(Session.WORLD).exclude(2);
        IO.println(session.createCommunicator(pair, "pair").orElseThrow().allreduce(1, Op.SUM));
      }
    }
  }

  @Test
  void sessionsAndWorldsComeInTurnWhateverTheOtherRanksHaveOpen() {
    assertThat(Command.ranks(3, Program.class, "turns").run().succeeded().lines())
        .hasSize(3)
        .containsOnly("612 false true");
  }

  @Test
  void someRanksUseASessionAfterTheWorldHasEnded() {
    assertThat(Command.ranks(3, Program.class, "beside").run().succeeded().lines())
        .containsExactly("2", "2");
  }

  @Test
  void aSessionThatIsLeftOpenFailsTheJob() {
    Command.ranks(2, Program.class, "open").run().failed(1, "without finalizing", "sessions");
  }
}
