/** The planner as a library: throughput, cold start, caches, fairness and memory under load. */
@NullMarked
package dev.iguazu.benchmarks.embedding;

import org.jspecify.annotations.NullMarked;
