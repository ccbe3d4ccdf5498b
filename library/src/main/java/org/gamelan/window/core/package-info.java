/** One rank's state of a window: how it is made, its targets, and its epochs. */
@NullMarked
package org.gamelan.window.core;

import org.jspecify.annotations.NullMarked;
