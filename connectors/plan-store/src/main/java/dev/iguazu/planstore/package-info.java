/**
 * A {@link dev.iguazu.planner.PlanStore} in a file, which outlives a process and can be shared
 * between several.
 */
@NullMarked
package dev.iguazu.planstore;

import org.jspecify.annotations.NullMarked;
