/**
 * How many rows an operator gives, and what it costs to produce them. Both are pure functions, so
 * any thread may call them and every run agrees.
 */
@NullMarked
package dev.iguazu.costing;

import org.jspecify.annotations.NullMarked;
