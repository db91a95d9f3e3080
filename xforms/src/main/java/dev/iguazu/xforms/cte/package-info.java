/** Rules for relations that a query reads more than once, or recursively. */
@NullMarked
package dev.iguazu.xforms.cte;

import org.jspecify.annotations.NullMarked;
