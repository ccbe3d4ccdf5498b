package org.gamelan.collective;

import org.gamelan.collective.call.Arguments;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Execution;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/** The forms whose operation outlives the call, and so has an execution of its own. */
abstract class Deferred<R> extends Collectives<R> {
  final Team team;

  Deferred(Team team) {
    this.team = team;
  }

  /** An execution that no other call has. */
  abstract Execution take();

  abstract R launch(String name, Execution execution, Schedule schedule);

  @Override
  public final Team team() {
    return team;
  }

  @Override
  public final R perform(
      Kind kind,
      @Nullable Object send,
      @Nullable Object receive,
      long @Nullable [] counts,
      @Nullable Op op,
      int root) {
    Execution execution = take();
    Call call = execution.call();
    try {
      checkUsable();
      Arguments.bind(call, kind, send, receive, counts, op, root);
      Schedule schedule = team.schedules.get(team.selection.choose(call, null), call);
      return launch(kind.call(), execution, schedule);
    } catch (MpiException e) {
      throw refuse(kind, call, e);
    }
  }

  @Override
  public final R custom(
      Kind kind, CustomCollective collective, @Nullable Object send, @Nullable Object receive) {
    Execution execution = take();
    Call call = execution.call();
    try {
      checkUsable();
      return launch(kind.call(), execution, plan(call, kind, collective, send, receive));
    } catch (MpiException e) {
      throw refuse(kind, call, e);
    }
  }

  private void checkUsable() {
    team.endpoint.checkNotFreed();
    team.endpoint.engine().checkUsable();
  }

  private MpiException refuse(Kind kind, Call call, MpiException reason) {
    call.close();
    return team.endpoint.report(kind.call(), reason);
  }
}
