/** Reduction operations, predefined and user-defined. */
@NullMarked
package org.gamelan.reduction;

import org.jspecify.annotations.NullMarked;
