/** What messaging needs from a network: ordered frames between two processes. */
@NullMarked
package org.gamelan.transport;

import org.jspecify.annotations.NullMarked;
