/** The one place that turns users' objects into packed bytes, and back. */
@NullMarked
package org.gamelan.cursor;

import org.jspecify.annotations.NullMarked;
