package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import java.util.List;

/** Set operations from left to right. They are a list, so that thousands need no recursion. */
public record Compound(QueryBody first, List<Step> steps) implements QueryBody {
  /** The set operations. */
  public enum Operator {
    UNION,
    INTERSECT,
    EXCEPT
  }

  /** One operator with its right operand. */
  public record Step(Operator operator, boolean all, QueryBody operand, Position position) {}
}
