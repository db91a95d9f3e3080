package dev.iguazu.scheduler;

import dev.iguazu.algebra.physical.PlanNode;

/**
 * The outcome of a search.
 *
 * @param exact whether every order of the joins was considered
 * @param timedOut whether the timeout cut the search short
 */
public record SearchResult(
    PlanNode plan, boolean exact, boolean timedOut, SearchCounts counts, SearchReport report) {}
