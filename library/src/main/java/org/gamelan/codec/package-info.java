/** Turns Java objects into the bytes of a message, and back. */
@NullMarked
package org.gamelan.codec;

import org.jspecify.annotations.NullMarked;
