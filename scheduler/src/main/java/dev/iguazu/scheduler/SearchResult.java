package dev.iguazu.scheduler;

import dev.iguazu.algebra.physical.PlanNode;
import java.util.List;

/**
 * The outcome of a search.
 *
 * @param exact whether every order of the joins was considered
 * @param timedOut whether the timeout cut the search short
 * @hidden
 */
public record SearchResult(
    PlanNode plan,
    boolean exact,
    boolean timedOut,
    List<String> warnings,
    SearchCounts counts,
    SearchReport report) {}
