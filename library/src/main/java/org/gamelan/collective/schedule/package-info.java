/** Schedules of sends, receives and local steps, and the task that carries one out. */
@NullMarked
package org.gamelan.collective.schedule;

import org.jspecify.annotations.NullMarked;
