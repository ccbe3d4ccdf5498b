/** The launcher's side of PMI-1.1. */
@NullMarked
package org.gamelan.launcher.pmi;

import org.jspecify.annotations.NullMarked;
