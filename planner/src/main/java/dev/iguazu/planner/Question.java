package dev.iguazu.planner;

import dev.iguazu.algebra.scalar.Literal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a request asks, apart from the catalog.
 *
 * @param values those of the parameters, or null if they are open
 * @param options their {@linkplain SearchOptions#signature signature}
 */
record Question(String sql, @Nullable List<Literal> values, String options) {}
