/** Runs queries on other engines, with their own plans and with Iguazu's. */
@NullMarked
package dev.iguazu.benchmarks.hosts;

import org.jspecify.annotations.NullMarked;
