/**
 * Reading stored tables: through indexes, past sieves that work on a column's longs, and reduced by
 * the keys that other scans and joins have found.
 */
@NullMarked
package dev.iguazu.executor.scan;

import org.jspecify.annotations.NullMarked;
