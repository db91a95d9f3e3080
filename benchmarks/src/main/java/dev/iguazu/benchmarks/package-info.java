/**
 * Measurements beside other systems. Each is a ratio from one run, with the contenders taking
 * turns.
 */
@NullMarked
package dev.iguazu.benchmarks;

import org.jspecify.annotations.NullMarked;
