/**
 * The rules for joins: those that gather them into a graph, those that order it, and the
 * algorithms.
 */
@NullMarked
package dev.iguazu.xforms.join;

import org.jspecify.annotations.NullMarked;
