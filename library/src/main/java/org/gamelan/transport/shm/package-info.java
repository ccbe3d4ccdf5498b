/** Frames through shared memory, between the processes or the threads of one host. */
@NullMarked
package org.gamelan.transport.shm;

import org.jspecify.annotations.NullMarked;
