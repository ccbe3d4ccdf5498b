/** How the ranks of one communicator settle on another. */
@NullMarked
package org.gamelan.creation;

import org.jspecify.annotations.NullMarked;
