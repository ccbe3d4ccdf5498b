/** Values that a program caches on communicators, datatypes and windows. */
@NullMarked
package org.gamelan.attribute;

import org.jspecify.annotations.NullMarked;
