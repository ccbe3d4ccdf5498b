/** One access to a window: its operands, their checks, and its effect on the target's memory. */
@NullMarked
package org.gamelan.window.access;

import org.jspecify.annotations.NullMarked;
