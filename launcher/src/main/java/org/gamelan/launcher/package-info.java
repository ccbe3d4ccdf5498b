/** What all parts of the launcher share: the installed files, and how a command refuses. */
@NullMarked
package org.gamelan.launcher;

import org.jspecify.annotations.NullMarked;
