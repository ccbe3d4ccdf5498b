/** What the two {@code import mpi.*} dialects need beyond the library's own API. */
@NullMarked
package org.gamelan.dialect;

import org.jspecify.annotations.NullMarked;
