/** The root of MPJ's exceptions. */
@NullMarked
package xdev;

import org.jspecify.annotations.NullMarked;
