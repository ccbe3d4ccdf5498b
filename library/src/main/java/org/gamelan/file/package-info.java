/** Files that the ranks of a communicator read and write together (MPI 5.0, chapter 14). */
@NullMarked
package org.gamelan.file;

import org.jspecify.annotations.NullMarked;
