/** Turns the records of a job's ranks into findings, a page and a trace. */
@NullMarked
package org.gamelan.launcher.profile;

import org.jspecify.annotations.NullMarked;
