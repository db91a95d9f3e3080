/**
 * Refinements that make a large join do less: they thin its inputs, aggregate through it, or
 * replace its cycles with a multiway join.
 */
@NullMarked
package dev.iguazu.xforms.reduce;

import org.jspecify.annotations.NullMarked;
