/** Refinements that leave out the partitions of a table in which no row can matter. */
@NullMarked
package dev.iguazu.xforms.partition;

import org.jspecify.annotations.NullMarked;
