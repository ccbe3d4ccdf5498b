/** The buffer that MPJ's Pack fills, and the names that programs import with it. */
@NullMarked
package mpjbuf;

import org.jspecify.annotations.NullMarked;
