/**
 * Joins. Each keeps its right input in memory behind an index, and streams its left input past it,
 * so they differ only in the index.
 */
@NullMarked
package dev.iguazu.executor.join;

import org.jspecify.annotations.NullMarked;
