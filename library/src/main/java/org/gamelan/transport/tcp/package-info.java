/** Frames over TCP, between processes that have proved that they belong together. */
@NullMarked
package org.gamelan.transport.tcp;

import org.jspecify.annotations.NullMarked;
