/** Which bytes of a file a rank sees, and in what representation. */
@NullMarked
package org.gamelan.file.view;

import org.jspecify.annotations.NullMarked;
