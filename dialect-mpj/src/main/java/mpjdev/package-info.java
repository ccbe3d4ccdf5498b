/** The superclasses of MPJ's status and exception. */
@NullMarked
package mpjdev;

import org.jspecify.annotations.NullMarked;
