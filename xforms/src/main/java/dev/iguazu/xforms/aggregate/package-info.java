/** The algorithms for grouping. */
@NullMarked
package dev.iguazu.xforms.aggregate;

import org.jspecify.annotations.NullMarked;
