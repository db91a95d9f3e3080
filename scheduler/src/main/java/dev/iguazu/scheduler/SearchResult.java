package dev.iguazu.scheduler;

import dev.iguazu.algebra.physical.PlanNode;

/**
 * The outcome of a search.
 *
 * @param exact whether every order of the joins was considered
 */
public record SearchResult(
    PlanNode plan, boolean exact, SearchCounts counts, SearchReport report) {}
