/** The command lines. */
@NullMarked
package org.gamelan.launcher.cli;

import org.jspecify.annotations.NullMarked;
