package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clauses from SELECT to HAVING. */
public record Select(
    List<Item> items,
    List<FromItem> from,
    @Nullable Expression where,
    List<Expression> groupBy,
    @Nullable Expression having)
    implements QueryBody {

  /** An entry of the select list. */
  public sealed interface Item {}

  /** {@code *} or {@code table.*}. */
  public record Star(@Nullable Name table, Position position) implements Item {}

  /** An expression and its heading. */
  public record Value(Expression expression, @Nullable Name alias) implements Item {}
}
