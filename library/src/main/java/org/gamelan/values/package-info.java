/** Collectives on objects and whole arrays, whose sizes the ranks have yet to tell each other. */
@NullMarked
package org.gamelan.values;

import org.jspecify.annotations.NullMarked;
