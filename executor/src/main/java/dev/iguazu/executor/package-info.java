/** Runs physical plans on tables in memory. {@link dev.iguazu.executor.Executor} is the way in. */
@NullMarked
package dev.iguazu.executor;

import org.jspecify.annotations.NullMarked;
