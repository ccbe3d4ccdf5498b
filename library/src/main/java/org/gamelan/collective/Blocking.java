package org.gamelan.collective;

import java.util.function.Consumer;
import org.gamelan.collective.call.Arguments;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Execution;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Engine;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/** The form that returns when the collective is done. It reuses its objects from call to call. */
@SuppressWarnings("NullAway") // Null is the only value of Void.
final class Blocking extends Collectives<Void> {
  private final Team team;
  private final Endpoint endpoint;
  private final Engine engine;
  private final Call call;
  private final Execution execution;

  /** Unsynchronized: it only catches a mistake, and an atomic would cost every call. */
  private boolean busy;

  Blocking(Team team) {
    this.team = team;
    this.endpoint = team.endpoint;
    this.engine = endpoint.engine();
    this.call = team.newCall();
    this.execution = team.newExecution(call, true);
  }

  @Override
  public Void perform(
      Kind kind,
      @Nullable Object send,
      @Nullable Object receive,
      long @Nullable [] counts,
      @Nullable Op op,
      int root) {
    try {
      enter();
      try {
        Arguments.bind(call, kind, send, receive, counts, op, root);
        run(team.schedules.get(team.selection.choose(call), call));
      } finally {
        leave();
      }
      return null;
    } catch (MpiException e) {
      throw endpoint.report(kind.call(), e);
    }
  }

  @Override
  public Void custom(Kind kind, Consumer<Call> arguments, Consumer<Schedule> algorithm) {
    try {
      enter();
      try {
        run(plan(call, kind, arguments, algorithm));
      } finally {
        leave();
      }
      return null;
    } catch (MpiException e) {
      throw endpoint.report(kind.call(), e);
    }
  }

  private void enter() {
    endpoint.checkNotFreed();
    engine.checkUsable();
    if (busy) {
      throw CollectiveErrors.concurrent();
    }
    busy = true;
  }

  private void leave() {
    call.close();
    busy = false;
  }

  private void run(Schedule schedule) {
    engine.run(execution.prepare(schedule, team.nextTag()));
    MpiException failure = execution.failure();
    if (failure != null) {
      throw failure;
    }
  }
}
