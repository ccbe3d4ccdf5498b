/** Where ranks run: the hosts that a job names, and the processors that ranks are bound to. */
@NullMarked
package org.gamelan.launcher.place;

import org.jspecify.annotations.NullMarked;
