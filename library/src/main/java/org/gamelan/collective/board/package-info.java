/** Blocking collectives on one host that exchange data through shared memory, with no messages. */
@NullMarked
package org.gamelan.collective.board;

import org.jspecify.annotations.NullMarked;
