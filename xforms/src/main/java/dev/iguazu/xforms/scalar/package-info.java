/** Rewrites of the expressions inside operators. */
@NullMarked
package dev.iguazu.xforms.scalar;

import org.jspecify.annotations.NullMarked;
