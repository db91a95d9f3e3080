/**
 * Logical operators: what a query computes, not how. Trees of them are immutable, and the same
 * records serve the normalizer and, over groups, the memo.
 */
@NullMarked
package dev.iguazu.algebra.logical;

import org.jspecify.annotations.NullMarked;
