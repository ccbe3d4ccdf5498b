/** Explicit packing, in the native and the external32 representation. */
@NullMarked
package org.gamelan.pack;

import org.jspecify.annotations.NullMarked;
