/**
 * Active messages: accesses that the target carries out, since the origin cannot reach its memory.
 */
@NullMarked
package org.gamelan.window.active;

import org.jspecify.annotations.NullMarked;
