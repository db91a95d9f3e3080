/**
 * The memo: groups of equivalent expressions, the rules claimed on them, and their cheapest plans.
 * Everything here is lock-free, so a stalled thread never holds up another. It knows no rule and no
 * thread pool.
 */
@NullMarked
package dev.iguazu.memo;

import org.jspecify.annotations.NullMarked;
