/** What the networks have in common. */
@NullMarked
package org.gamelan.transport.wire;

import org.jspecify.annotations.NullMarked;
