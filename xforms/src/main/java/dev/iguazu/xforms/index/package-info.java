/** Refinements that read a table through the indexes of its keys and of CREATE INDEX. */
@NullMarked
package dev.iguazu.xforms.index;

import org.jspecify.annotations.NullMarked;
