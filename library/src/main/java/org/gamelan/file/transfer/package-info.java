/** Moves the bytes of one read or write: by one rank alone, or by all in two phases. */
@NullMarked
package org.gamelan.file.transfer;

import org.jspecify.annotations.NullMarked;
