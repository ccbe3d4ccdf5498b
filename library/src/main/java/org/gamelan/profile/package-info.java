/** Records a rank's calls and messages in a file of fixed size, for the launcher's report. */
@NullMarked
package org.gamelan.profile;

import org.jspecify.annotations.NullMarked;
