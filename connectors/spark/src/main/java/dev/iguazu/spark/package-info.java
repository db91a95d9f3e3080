/**
 * Has Iguazu order the joins of Spark's queries. Only the shape of a tree of inner joins comes from
 * Iguazu: its inputs and its conditions stay Spark's own.
 */
@NullMarked
package dev.iguazu.spark;

import org.jspecify.annotations.NullMarked;
