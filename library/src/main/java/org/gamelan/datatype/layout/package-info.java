/** Type maps in compiled form, and the rules for laying them over memory. */
@NullMarked
package org.gamelan.datatype.layout;

import org.jspecify.annotations.NullMarked;
