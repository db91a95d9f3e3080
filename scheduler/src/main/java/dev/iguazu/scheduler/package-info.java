/**
 * The search: jobs that explore, implement and cost groups, and the drivers that run them on the
 * caller's thread or on actors. {@link dev.iguazu.scheduler.Optimizer} is the way in.
 */
@NullMarked
package dev.iguazu.scheduler;

import org.jspecify.annotations.NullMarked;
