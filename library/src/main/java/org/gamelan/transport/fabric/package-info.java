/** Frames over a cluster's own fabric, which the site's native MPI library carries as bytes. */
@NullMarked
package org.gamelan.transport.fabric;

import org.jspecify.annotations.NullMarked;
