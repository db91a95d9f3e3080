/**
 * Pipelines and the threads that run them. A pipeline cuts its source into morsels, and each thread
 * pushes a morsel's batches through its own stages into its own sink.
 */
@NullMarked
package dev.iguazu.executor.pipeline;

import org.jspecify.annotations.NullMarked;
