/** The one table of settings. */
@NullMarked
package org.gamelan.settings;

import org.jspecify.annotations.NullMarked;
