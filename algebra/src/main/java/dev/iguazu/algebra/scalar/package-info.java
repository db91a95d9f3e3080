/**
 * Typed expressions over the columns of one row. They live inside operators. Every conversion is an
 * explicit {@link dev.iguazu.algebra.scalar.Cast}, so nothing after the binder coerces.
 */
@NullMarked
package dev.iguazu.algebra.scalar;

import org.jspecify.annotations.NullMarked;
