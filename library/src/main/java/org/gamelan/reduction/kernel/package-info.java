/** The loops behind the predefined operations. Most are generated from one template. */
@NullMarked
package org.gamelan.reduction.kernel;

import org.jspecify.annotations.NullMarked;
