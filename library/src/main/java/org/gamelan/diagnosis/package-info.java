/** Finds the mistakes that no single call can see: deadlocks, and what is left at finalize. */
@NullMarked
package org.gamelan.diagnosis;

import org.jspecify.annotations.NullMarked;
