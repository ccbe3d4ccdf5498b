/** Ports, the name service, spawning and disconnecting. */
@NullMarked
package org.gamelan.dynamic;

import org.jspecify.annotations.NullMarked;
