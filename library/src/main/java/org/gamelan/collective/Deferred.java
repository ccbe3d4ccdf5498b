package org.gamelan.collective;

import java.util.function.Consumer;
import java.util.function.Function;
import org.gamelan.collective.call.Arguments;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Execution;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/** The forms whose operation outlives the call, and so has objects of its own. */
abstract class Deferred<R> extends Collectives<R> {
  private final Team team;

  Deferred(Team team) {
    this.team = team;
  }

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
    return launch(
        kind,
        call -> {
          Arguments.bind(call, kind, send, receive, counts, op, root);
          return team.schedules.get(team.selection.choose(call, null), call);
        });
  }

  @Override
  public final R custom(Kind kind, Consumer<Call> arguments, Consumer<Schedule> algorithm) {
    return launch(kind, call -> plan(call, kind, arguments, algorithm));
  }

  private R launch(Kind kind, Function<Call, Schedule> planner) {
    try {
      team.endpoint.checkNotFreed();
      team.endpoint.engine().checkUsable();
      Call call = team.newCall();
      Schedule schedule = planner.apply(call);
      return launch(kind.call(), team.newExecution(call, false), schedule);
    } catch (MpiException e) {
      throw team.endpoint.report(kind.call(), e);
    }
  }
}
