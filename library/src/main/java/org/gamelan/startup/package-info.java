/** How a process finds its job, joins it and leaves it. */
@NullMarked
package org.gamelan.startup;

import org.jspecify.annotations.NullMarked;
