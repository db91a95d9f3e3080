/**
 * What an implementation rule gives the search: an algorithm, and what that needs of its inputs.
 */
@NullMarked
package dev.iguazu.memo.goal;

import org.jspecify.annotations.NullMarked;
