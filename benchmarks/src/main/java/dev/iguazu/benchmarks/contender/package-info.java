/**
 * The planners that are timed, each set up as its own experts would, and the tables they plan on.
 */
@NullMarked
package dev.iguazu.benchmarks.contender;

import org.jspecify.annotations.NullMarked;
