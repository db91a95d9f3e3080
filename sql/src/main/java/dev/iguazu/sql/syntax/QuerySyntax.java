package dev.iguazu.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query with its WITH, ORDER BY, LIMIT and OFFSET. As a body, it stood in parentheses. */
public record QuerySyntax(
    With with,
    QueryBody body,
    List<Order> order,
    @Nullable Expression limit,
    @Nullable Expression offset)
    implements Command, QueryBody {
  /** One key of ORDER BY. */
  public record Order(Expression key, boolean descending, boolean nullsFirst) {}

  /** Returns the query that is only a body. */
  public static QuerySyntax of(QueryBody body) {
    return body instanceof QuerySyntax query
        ? query
        : new QuerySyntax(With.NONE, body, List.of(), null, null);
  }

  public boolean isLimited() {
    return limit != null || offset != null;
  }
}
