/**
 * What a query's author asks of its plan, in the terms of pg_hint_plan, and whether the plan has
 * it.
 */
@NullMarked
package dev.iguazu.algebra.hint;

import org.jspecify.annotations.NullMarked;
