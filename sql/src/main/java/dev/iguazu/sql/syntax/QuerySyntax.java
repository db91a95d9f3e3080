package dev.iguazu.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query with its ORDER BY, LIMIT and OFFSET. */
public record QuerySyntax(
    QueryBody body, List<Order> order, @Nullable Expression limit, @Nullable Expression offset)
    implements Command {
  /** One key of ORDER BY. */
  public record Order(Expression key, boolean descending, boolean nullsFirst) {}
}
