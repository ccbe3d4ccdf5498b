/** Merges the output of many ranks, in whole lines. */
@NullMarked
package org.gamelan.launcher.output;

import org.jspecify.annotations.NullMarked;
