package org.gamelan.reduction.kernel;

import org.gamelan.datatype.Datatype;

/** What an {@code Op} stands for. */
@FunctionalInterface
public interface Operation {
  /** Binds this operation to a type, or throws if it is not defined on it. */
  Reducer reducer(Datatype type);
}
