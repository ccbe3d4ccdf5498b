/** Error classes, and the exception that every call throws. */
@NullMarked
package org.gamelan.error;

import org.jspecify.annotations.NullMarked;
