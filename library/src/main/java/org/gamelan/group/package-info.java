/** Ordered sets of processes. */
@NullMarked
package org.gamelan.group;

import org.jspecify.annotations.NullMarked;
