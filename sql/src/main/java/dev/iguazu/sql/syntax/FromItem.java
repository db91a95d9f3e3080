package dev.iguazu.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source of rows in FROM. */
public sealed interface FromItem {
  /** A table of the schema. */
  record NamedTable(Name name, @Nullable Name alias) implements FromItem {}

  /** Joins from left to right. They are a list, so that thousands of them need no recursion. */
  record Joins(FromItem first, List<Step> steps) implements FromItem {}

  /** One {@code JOIN right ON condition}, or a CROSS JOIN if there is no condition. */
  record Step(FromItem right, @Nullable Expression condition) {}
}
