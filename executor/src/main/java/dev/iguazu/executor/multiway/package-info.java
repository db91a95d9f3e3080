/**
 * The worst-case-optimal join. Each input becomes a trie, and the search binds one variable at a
 * time by intersecting the tries' lists. What no operator above reads is counted, not listed.
 */
@NullMarked
package dev.iguazu.executor.multiway;

import org.jspecify.annotations.NullMarked;
