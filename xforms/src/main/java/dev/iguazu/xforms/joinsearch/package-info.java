/**
 * What the join rules work with: the enumeration of a graph's sets and pairs, the loop that costs
 * them, and the way from winners to a plan. The scheduler decides what runs when and where.
 */
@NullMarked
package dev.iguazu.xforms.joinsearch;

import org.jspecify.annotations.NullMarked;
