package dev.iguazu.postgres;

import dev.iguazu.planner.Agreement;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a query and its rewrite did on a server.
 *
 * @param original its least time, PostgreSQL's planning included; null if it ran out of time
 * @param rewritten likewise, without Iguazu's planning
 * @param agreement of their columns and rows; null if one ran out of time
 * @param rows the number that the original gave
 */
public record Trial(
    @Nullable Duration original,
    @Nullable Duration rewritten,
    @Nullable Agreement agreement,
    int rows) {}
