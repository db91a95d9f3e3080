package dev.iguazu.xforms.derive;

import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;

/** Finds the expressions that a rule may evaluate on rows that the query keeps from them. */
public final class Infallible {
  private Infallible() {}

  /**
   * Whether an expression has a result for every row. Such a one also gives equal results for equal
   * values, as it can do no more with a double or an interval than compare it or pass it on.
   */
  public static boolean is(Scalar scalar) {
    return isTotal(scalar) && scalar.operands().stream().allMatch(Infallible::is);
  }

  private static boolean isTotal(Scalar scalar) {
    return switch (scalar) {
      // A pattern fails if it ends in its escape character.
      case Like(Scalar text, Literal(String pattern, var type), String escape) ->
          escape.isEmpty() || !pattern.endsWith(escape);
      // A decimal result has as many digits as it can need, unless those are more than there are.
      case Arithmetic(var operator, Scalar left, Scalar right, DataType type) ->
          operator != Arithmetic.Operator.DIVIDE
              && operator != Arithmetic.Operator.MODULO
              && type.kind() == TypeKind.DECIMAL
              && type.precision() < DataType.MAX_PRECISION;
      case Cast(Scalar operand, DataType type) -> widens(operand.type(), type);
      default ->
          scalar instanceof Column
              || scalar instanceof Literal
              || scalar instanceof Comparison
              || scalar instanceof InList
              || scalar instanceof IsNull
              || scalar instanceof Not
              || scalar instanceof And
              || scalar instanceof Or
              || scalar instanceof Case
              || scalar instanceof Coalesce;
    };
  }

  private static boolean widens(DataType from, DataType to) {
    return (from.kind().isInteger() || from.kind() == TypeKind.DECIMAL)
        && (to.kind() == TypeKind.DECIMAL || (from.kind().isInteger() && to.kind().isInteger()))
        && to.scale() >= from.scale()
        && to.integerDigits() >= from.integerDigits();
  }
}
