package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides whether evaluating something could raise an error. "Yes" may mean "not known". */
public final class Fallibility {
  /** No table has so many rows that a sum of decimals with fewer digits overflows. */
  private static final int MOST_DIGITS_SAFE_TO_SUM = 28;

  private final Set<CommonTable> visited = new HashSet<>();

  private Fallibility() {}

  /** Looks at a whole tree, and at the common tables that it reads. */
  public static boolean mayFail(Relation tree) {
    return new Fallibility().anywhereIn(tree);
  }

  /**
   * Whether an expression has a result for every row, so that a rule may evaluate it on rows that
   * the query keeps from it. Such a one also gives equal results for equal values, as it can do no
   * more with a double or an interval than compare it or pass it on.
   */
  public static boolean neverFails(Scalar scalar) {
    return !(scalar instanceof Subquery)
        && !mayFailItself(scalar)
        && Lists.all(scalar.operands(), Fallibility::neverFails);
  }

  /** Looks at an expression's own step, and not at its operands. */
  public static boolean mayFailItself(Scalar scalar) {
    return switch (scalar) {
      case Arithmetic arithmetic -> !isSafe(arithmetic);
      case Cast cast -> !isWidening(cast.operand().type(), cast.type());
      // A pattern fails if it ends in its escape character.
      case Like(Scalar text, Literal(String pattern, var type), String escape) ->
          !escape.isEmpty() && pattern.endsWith(escape);
      case Like like -> true;
      case Subquery subquery ->
          subquery.kind() == Subquery.Kind.SCALAR || mayFail(subquery.query());
      case Call(WrittenCall written, var operands, var type) -> !neverFails(written.meaning());
      default -> scalar instanceof Call || scalar instanceof Failure;
    };
  }

  /** Whether an aggregate or window function can fail on arguments that it is given. */
  public static boolean mayFailOn(WindowCall.Function function, List<Scalar> arguments) {
    if (!(function instanceof AggregateCall.Kind kind)) {
      return function == WindowCall.Positional.NTILE || function == WindowCall.Positional.NTH_VALUE;
    }
    return switch (kind) {
      case COUNT, MIN, MAX, ANY_VALUE, BOOL_AND, BOOL_OR -> false;
      case SUM, AVG ->
          !isExact(arguments.getFirst().type())
              || arguments.getFirst().type().precision() > MOST_DIGITS_SAFE_TO_SUM;
      default -> true;
    };
  }

  private boolean anywhereIn(Relation tree) {
    return Trees.operators(tree).stream().anyMatch(this::inOperator);
  }

  private boolean inOperator(Relation operator) {
    boolean itself =
        switch (operator) {
          case CommonTableScan scan ->
              visited.add(scan.table()) && anywhereIn(scan.table().definition().relation());
          case Aggregate groups -> mayFail(groups.calls());
          case GroupingSets sets -> mayFail(sets.calls());
          case Window window ->
              Lists.any(window.calls(), call -> mayFailOn(call.function(), call.arguments()));
          default ->
              operator instanceof Recursion
                  || operator instanceof Series
                  || operator instanceof CustomRelation;
        };
    return itself || Lists.any(operator.scalars(), Fallibility::inScalar);
  }

  public static boolean mayFail(List<AggregateCall> calls) {
    return Lists.any(calls, call -> mayFailOn(call.kind(), call.arguments()));
  }

  /** The operators of a subquery are visited with all the others. */
  private static boolean inScalar(Scalar scalar) {
    boolean itself =
        scalar instanceof Subquery subquery
            ? subquery.kind() == Subquery.Kind.SCALAR
            : mayFailItself(scalar);
    return itself || Lists.any(scalar.operands(), Fallibility::inScalar);
  }

  /** A decimal result is given all the digits that it can need, unless there are too many. */
  private static boolean isSafe(Arithmetic arithmetic) {
    return switch (arithmetic.operator()) {
      case DIVIDE, MODULO ->
          arithmetic.right() instanceof Literal(Number divisor, DataType unused)
              && divisor.doubleValue() >= 1
              && arithmetic.type().kind().isInteger();
      case ADD, SUBTRACT, MULTIPLY ->
          arithmetic.type().kind() == TypeKind.DECIMAL
              && arithmetic.type().precision() < DataType.MAX_PRECISION;
    };
  }

  private static boolean isWidening(DataType from, DataType to) {
    if (to.kind() == TypeKind.TEXT) {
      return from.equalMeansIdentical();
    }
    boolean keepsDigits = to.scale() >= from.scale() && to.integerDigits() >= from.integerDigits();
    return isExact(from)
        && (to.kind() == TypeKind.DOUBLE
            || (isExact(to)
                && keepsDigits
                && (from.kind().isInteger() || to.kind() == TypeKind.DECIMAL)));
  }

  private static boolean isExact(DataType type) {
    return type.kind().isInteger() || type.kind() == TypeKind.DECIMAL;
  }
}
