package org.gamelan.collective;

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

  /** Checks and carries out a collective that a higher package defines. */
  public abstract R custom(
      Kind kind, CustomCollective collective, @Nullable Object send, @Nullable Object receive);

  final Schedule plan(
      Call call,
      Kind kind,
      CustomCollective collective,
      @Nullable Object send,
      @Nullable Object receive) {
    call.begin(kind);
    collective.open(call, send, receive);
    call.noteAliasing();
    return team().schedules.get(collective, call);
  }
}
