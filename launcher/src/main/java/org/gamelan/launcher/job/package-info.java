/** Starts the ranks of a job, watches them and ends them. */
@NullMarked
package org.gamelan.launcher.job;

import org.jspecify.annotations.NullMarked;
