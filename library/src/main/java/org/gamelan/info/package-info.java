/** Hints, as pairs of strings. */
@NullMarked
package org.gamelan.info;

import org.jspecify.annotations.NullMarked;
