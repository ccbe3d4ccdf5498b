package org.gamelan.reduction.kernel;

import org.gamelan.datatype.Datatype;

/**
 * A predefined operation on a basic type, with the facts that a short call needs one load away.
 *
 * @param basics the bit of that type
 */
public record BasicReducer(
    Predefined operation, Datatype type, int basics, int size, Reducer reducer) {}
