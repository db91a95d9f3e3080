package dev.iguazu.xforms.reduce;

import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.List;

/**
 * One partial aggregate on its way up a tree of joins.
 *
 * @param partial the column that the last stage would read it from
 * @param kind SUM, or a kind that does not care how often it sees a value
 * @param counted the weights that its value already includes
 */
record Measure(Column partial, AggregateCall.Kind kind, Scalar value, ColumnSet counted) {
  /** Counts are decimals, so that a part of a join that is dropped later cannot overflow them. */
  static final DataType COUNT = DataType.BIGINT.ofSum();

  private static final Literal ONE = new Literal(1L, DataType.BIGINT);

  /** A count is a sum of ones. */
  static Measure of(AggregateCall call) {
    if (call.kind() != AggregateCall.Kind.COUNT) {
      return new Measure(call.column(), call.kind(), call.arguments().getFirst(), ColumnSet.EMPTY);
    }
    Scalar one =
        call.arguments().isEmpty()
            ? ONE
            : new Case(
                List.of(
                    new Case.Branch(
                        new IsNull(call.arguments().getFirst()), new Literal(0L, DataType.BIGINT))),
                ONE);
    return new Measure(call.column(), AggregateCall.Kind.SUM, one, ColumnSet.EMPTY);
  }

  boolean countsRepeats() {
    return kind == AggregateCall.Kind.SUM;
  }

  /** Returns what a row adds that stands for the product of some weights in rows. */
  Scalar weighted(List<Column> weights) {
    return countsRepeats()
        ? product(value, weights.stream().filter(weight -> !counted.contains(weight)).toList())
        : value;
  }

  static Scalar product(List<Column> weights) {
    return product(ONE, weights);
  }

  private static Scalar product(Scalar value, List<Column> weights) {
    DataType type = DataType.decimal(DataType.MAX_PRECISION, value.type().scale());
    Scalar product = value;
    for (Column weight : weights) {
      product =
          product.equals(ONE)
              ? weight
              : new Arithmetic(
                  Arithmetic.Operator.MULTIPLY, asDecimal(product), asDecimal(weight), type);
    }
    return product;
  }

  private static Scalar asDecimal(Scalar number) {
    return number.type().kind() == TypeKind.DECIMAL ? number : new Cast(number, COUNT);
  }
}
