/** Native memory that the library hands out, to users and to itself. */
@NullMarked
package org.gamelan.memory;

import org.jspecify.annotations.NullMarked;
