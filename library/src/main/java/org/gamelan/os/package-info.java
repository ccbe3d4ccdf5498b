/** Raw memory, and the few services that the library takes from the operating system. */
@NullMarked
package org.gamelan.os;

import org.jspecify.annotations.NullMarked;
