/** Messages whose parts become ready, and arrive, one by one (MPI 5.0, chapter 4). */
@NullMarked
package org.gamelan.partition;

import org.jspecify.annotations.NullMarked;
