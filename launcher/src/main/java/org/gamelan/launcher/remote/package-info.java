/** Reaches other hosts through ssh or srun, and talks to the agent that it starts on each. */
@NullMarked
package org.gamelan.launcher.remote;

import org.jspecify.annotations.NullMarked;
