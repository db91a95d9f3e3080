/**
 * Batches of rows, and the kernels that evaluate scalars on them. Each object belongs to one
 * thread, and reuses its buffers from batch to batch.
 */
@NullMarked
package dev.iguazu.executor.expression;

import org.jspecify.annotations.NullMarked;
