/** The algorithms at the leaves of a plan. */
@NullMarked
package dev.iguazu.xforms.scan;

import org.jspecify.annotations.NullMarked;
