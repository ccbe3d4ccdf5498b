/** Agreeing and shrinking among the ranks that have survived. */
@NullMarked
package org.gamelan.recovery;

import org.jspecify.annotations.NullMarked;
