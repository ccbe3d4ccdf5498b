/** What a rank tells the tools that listen to it. */
@NullMarked
package org.gamelan.event;

import org.jspecify.annotations.NullMarked;
