/** A communicator's ranks, as the calls that are built from collectives need them. */
@NullMarked
package org.gamelan.members;

import org.jspecify.annotations.NullMarked;
