/**
 * Aggregation by hashing and by adjacency. Threads aggregate apart, in arrays that are indexed by
 * group, and their groups are merged at the end.
 */
@NullMarked
package dev.iguazu.executor.aggregate;

import org.jspecify.annotations.NullMarked;
