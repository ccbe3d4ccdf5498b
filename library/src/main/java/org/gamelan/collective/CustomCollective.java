package org.gamelan.collective;

import org.gamelan.collective.call.Call;
import org.jspecify.annotations.Nullable;

/** A collective that a higher package defines. */
public interface CustomCollective extends Planner {
  /** Checks the arguments of a call that has begun, and opens its operands. */
  void open(Call call, @Nullable Object send, @Nullable Object receive);
}
