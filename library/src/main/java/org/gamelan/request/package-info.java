/** Requests for operations under way, and the statuses that they end with. */
@NullMarked
package org.gamelan.request;

import org.jspecify.annotations.NullMarked;
