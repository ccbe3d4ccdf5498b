/** One-sided communication: windows, their epochs and the matrix view (MPI 5.0, chapter 12). */
@NullMarked
package org.gamelan.window;

import org.jspecify.annotations.NullMarked;
