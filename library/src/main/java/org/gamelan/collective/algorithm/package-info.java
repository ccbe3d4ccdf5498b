/** Collective algorithms that use messages, one to a class. Costs are for p ranks and n bytes. */
@NullMarked
package org.gamelan.collective.algorithm;

import org.jspecify.annotations.NullMarked;
