/** MPI 5.0 in pure Java. Begin at {@link org.gamelan.Mpi}. */
@NullMarked
package org.gamelan;

import org.jspecify.annotations.NullMarked;
