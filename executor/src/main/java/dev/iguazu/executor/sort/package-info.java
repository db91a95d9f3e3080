/** Sorting and top-N. Both are stable, so ties keep the input's order at any number of threads. */
@NullMarked
package dev.iguazu.executor.sort;

import org.jspecify.annotations.NullMarked;
