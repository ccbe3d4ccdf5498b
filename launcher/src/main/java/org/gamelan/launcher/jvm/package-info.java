/** Turns what a user asks to run into the command that starts a rank. */
@NullMarked
package org.gamelan.launcher.jvm;

import org.jspecify.annotations.NullMarked;
