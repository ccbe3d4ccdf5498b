/** Point-to-point calls on one context: their checks, modes and buffers. */
@NullMarked
package org.gamelan.endpoint;

import org.jspecify.annotations.NullMarked;
