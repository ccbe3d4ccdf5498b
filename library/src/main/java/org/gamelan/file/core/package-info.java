/** The state of an open file, and how its ranks keep in step. */
@NullMarked
package org.gamelan.file.core;

import org.jspecify.annotations.NullMarked;
