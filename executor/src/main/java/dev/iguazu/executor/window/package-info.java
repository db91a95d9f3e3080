/**
 * Window functions. Threads take whole partitions, find each row's peers and frame, and leave
 * aggregates to the aggregate package.
 */
@NullMarked
package dev.iguazu.executor.window;

import org.jspecify.annotations.NullMarked;
