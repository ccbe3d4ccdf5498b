/** The API of MPJ Express. It translates names and units; the library does the work. */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
