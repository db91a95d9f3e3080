/**
 * The embedding API: a {@link dev.iguazu.planner.Catalog} and SQL text go into a {@link
 * dev.iguazu.planner.Planner}, and a {@link dev.iguazu.planner.Plan} comes out, which renders as
 * text or JSON.
 */
@NullMarked
package dev.iguazu.planner;

import org.jspecify.annotations.NullMarked;
