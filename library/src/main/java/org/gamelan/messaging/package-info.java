/** Matching, protocols and progress: everything between a call and a transport. */
@NullMarked
package org.gamelan.messaging;

import org.jspecify.annotations.NullMarked;
