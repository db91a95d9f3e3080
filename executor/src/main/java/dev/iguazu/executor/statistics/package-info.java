/** Statistics that are collected from stored data. */
@NullMarked
package dev.iguazu.executor.statistics;

import org.jspecify.annotations.NullMarked;
