package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import java.util.List;

/** An entry of GROUP BY. A key that is an {@link Expression.Row} stands for its values together. */
public sealed interface GroupingItem {
  Position position();

  /** An ordinary key. */
  record Plain(Expression key) implements GroupingItem {
    @Override
    public Position position() {
      return key.position();
    }
  }

  /** {@code ROLLUP}. */
  record Rollup(List<Expression> keys, Position position) implements GroupingItem {}

  /** {@code CUBE}. */
  record Cube(List<Expression> keys, Position position) implements GroupingItem {}

  /** {@code GROUPING SETS}. */
  record Sets(List<GroupingItem> items, Position position) implements GroupingItem {}
}
