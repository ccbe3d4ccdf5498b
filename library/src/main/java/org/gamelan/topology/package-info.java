/** Communicators whose ranks form a grid or a graph, and the collectives among neighbours. */
@NullMarked
package org.gamelan.topology;

import org.jspecify.annotations.NullMarked;
