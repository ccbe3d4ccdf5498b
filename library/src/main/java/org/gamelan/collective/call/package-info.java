/** The checked arguments of one collective call, as packed bytes. */
@NullMarked
package org.gamelan.collective.call;

import org.jspecify.annotations.NullMarked;
