/** A rank's side of PMI-1.1, the protocol between a process and its launcher. */
@NullMarked
package org.gamelan.startup.pmi;

import org.jspecify.annotations.NullMarked;
