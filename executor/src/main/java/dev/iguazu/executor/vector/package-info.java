/**
 * The one form that values have while a query runs: vectors of longs, with text in pools beside
 * them.
 */
@NullMarked
package dev.iguazu.executor.vector;

import org.jspecify.annotations.NullMarked;
