/** Datatypes, and the value that says which memory a call sends or fills. */
@NullMarked
package org.gamelan.datatype;

import org.jspecify.annotations.NullMarked;
