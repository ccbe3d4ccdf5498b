/** The tool interface: counters, listeners for events, and the categories that list them. */
@NullMarked
package org.gamelan.tool;

import org.jspecify.annotations.NullMarked;
