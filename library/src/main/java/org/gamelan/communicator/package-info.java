/** Communicators, and the calls made on them. */
@NullMarked
package org.gamelan.communicator;

import org.jspecify.annotations.NullMarked;
