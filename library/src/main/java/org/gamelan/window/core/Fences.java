package org.gamelan.window.core;

import java.util.List;
import org.gamelan.collective.Team;
import org.gamelan.collective.call.Kind;
import org.gamelan.datatype.Blocks;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Task;
import org.gamelan.reduction.Op;
import org.gamelan.window.active.RollCall;
import org.jspecify.annotations.Nullable;

/** The collective calls that complete every rank's accesses: a fence, and a close. */
final class Fences {
  private final Engine engine;
  private final Team team;
  private final List<Target> targets;
  private final @Nullable Attendance attendance;

  /** With no roll call, each is a flush and then a collective. */
  Fences(Engine engine, Team team, List<Target> targets, @Nullable RollCall rollCall) {
    this.engine = engine;
    this.team = team;
    this.targets = targets;
    this.attendance = rollCall == null ? null : new Attendance(rollCall);
  }

  /**
   * Completes this rank's accesses and meets the others, even if an access has failed.
   *
   * @param onceMet runs if they have met
   */
  void pass(boolean closing, Runnable onceMet) {
    try {
      // Fetches end first even in a roll call, after which a target's program may write again.
      Target.flush(targets, attendance == null);
    } finally {
      if (attendance == null) {
        meet(closing);
      } else {
        attendance.take(closing);
      }
      onceMet.run();
    }
  }

  /** A close is no barrier, which would pass for another rank's fence. */
  private void meet(boolean closing) {
    try {
      if (closing) {
        team.blocking().perform(Kind.ALLREDUCE, Blocks.IN_PLACE, new int[1], null, Op.MAX, 0);
      } else {
        team.blocking().perform(Kind.BARRIER, null, null, null, null, 0);
      }
    } catch (MpiException e) {
      throw e.errorClass() == ErrorClass.NOT_SAME
          ? EpochErrors.fenceAgainstClose()
          : new MpiException(e.errorClass(), e.explanation(), e.getCause());
    }
  }

  /** This rank's part in the roll calls. */
  private final class Attendance extends Task {
    private final RollCall rollCall;
    private int call = -1;

    Attendance(RollCall rollCall) {
      this.rollCall = rollCall;
    }

    void take(boolean closing) {
      call++;
      for (int i = 0; i < targets.size(); i++) {
        targets.get(i).mark(closing);
      }
      engine.run(this);
      if (!rollCall.agrees(call, closing)) {
        throw EpochErrors.fenceAgainstClose();
      }
    }

    @Override
    protected Step advance() {
      return rollCall.hasEnded(call) ? Step.FINISHED : Step.STUCK;
    }

    @Override
    public void listAwaited(List<Envelope> envelopes) {
      envelopes.add(team.barrierWith(rollCall.absentee()));
    }
  }
}
