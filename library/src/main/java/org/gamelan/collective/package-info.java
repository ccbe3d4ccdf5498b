/**
 * A communicator's collectives: their three forms, and the choice of an algorithm for each call.
 */
@NullMarked
package org.gamelan.collective;

import org.jspecify.annotations.NullMarked;
