package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The clauses from SELECT to WINDOW.
 *
 * @param distinctOn the keys of DISTINCT ON, with which {@code distinct} is false
 */
public record Select(
    boolean distinct,
    List<Expression> distinctOn,
    List<Item> items,
    List<FromItem> from,
    @Nullable Expression where,
    List<GroupingItem> groupBy,
    @Nullable Expression having,
    List<NamedWindow> windows)
    implements QueryBody {

  /** Returns {@code SELECT items FROM from WHERE where}. */
  public static Select of(List<Item> items, List<FromItem> from, @Nullable Expression where) {
    return new Select(false, List.of(), items, from, where, List.of(), null, List.of());
  }

  /** An entry of the select list. */
  public sealed interface Item {}

  /** {@code *} or {@code table.*}. */
  public record Star(@Nullable Name table, Position position) implements Item {}

  /** An expression and its heading. */
  public record Value(Expression expression, @Nullable Name alias) implements Item {}

  /** An entry of the WINDOW clause. */
  public record NamedWindow(Name name, WindowSyntax window) {}
}
