package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** An immutable, typed expression. Equal scalars compute equal values. */
public sealed interface Scalar
    permits Column,
        Literal,
        Parameter,
        Comparison,
        Arithmetic,
        And,
        Or,
        Not,
        IsNull,
        InList,
        Like,
        Case,
        Cast,
        Call,
        Coalesce,
        Failure,
        Subquery {

  DataType type();

  List<Scalar> operands();

  /** Returns this expression over other operands, given in the order of {@link #operands}. */
  Scalar withOperands(List<Scalar> operands);

  /**
   * Whether it is a column, a constant or a parameter. Half of any tree is, so walks test this
   * first.
   */
  default boolean isAtom() {
    return this instanceof Column || this instanceof Literal || this instanceof Parameter;
  }

  /** Applies a function to each operand. Returns this very object if none changes. */
  default Scalar mapOperands(UnaryOperator<Scalar> function) {
    List<Scalar> operands = operands();
    List<Scalar> mapped = Lists.mapKeepingIdentity(operands, function);
    return Lists.same(mapped, operands) ? this : withOperands(mapped);
  }

  /** Replaces each column that has a definition, but not within the query of a subquery. */
  default Scalar substitute(Map<Column, ? extends Scalar> definitions) {
    if (this instanceof Column column) {
      Scalar definition = definitions.get(column);
      return definition == null ? this : definition;
    }
    return mapOperands(operand -> operand.substitute(definitions));
  }

  /** Returns the columns that this expression reads. */
  default ColumnSet columns() {
    return ColumnSet.readBy(List.of(this));
  }
}
