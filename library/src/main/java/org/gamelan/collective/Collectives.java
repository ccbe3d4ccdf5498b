package org.gamelan.collective;

import java.util.function.Consumer;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's collectives in one form: blocking, non-blocking or persistent.
 *
 * @param <R> what a call returns
 */
public abstract class Collectives<R> {
  Collectives() {}

  /** Whose collectives these are. */
  public abstract Team team();

  /** Checks and carries out one of the standard's collectives. See {@link Arguments#bind}. */
  public abstract R perform(
      Kind kind,
      @Nullable Object send,
      @Nullable Object receive,
      long @Nullable [] counts,
      @Nullable Op op,
      int root);

  /**
   * Carries out a collective that a higher package defines.
   *
   * @param arguments checks the arguments, and opens the call's operands
   * @param algorithm writes the schedule
   */
  public abstract R custom(Kind kind, Consumer<Call> arguments, Consumer<Schedule> algorithm);

  static Schedule plan(
      Call call, Kind kind, Consumer<Call> arguments, Consumer<Schedule> algorithm) {
    call.begin(kind);
    arguments.accept(call);
    call.noteAliasing();
    var schedule = new Schedule(call);
    algorithm.accept(schedule);
    return schedule;
  }
}
