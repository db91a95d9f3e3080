package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.Lists;
import java.util.List;
import java.util.function.Predicate;

/** Decides whether conditions must fail on a row in which some columns are all NULL. */
public final class NullRejection {
  private final Predicate<Column> isNull;

  private NullRejection(Predicate<Column> isNull) {
    this.isNull = isNull;
  }

  /** Returns true only if no such row meets all the conditions. False may mean "not known". */
  public static boolean rejects(List<Scalar> conditions, Predicate<Column> isNull) {
    NullRejection analysis = new NullRejection(isNull);
    return Lists.any(conditions, condition -> analysis.isNever(true, condition));
  }

  private boolean isNever(boolean truth, Scalar condition) {
    return switch (condition) {
      case And and -> isNever(truth, and.operands(), truth);
      case Or or -> isNever(truth, or.operands(), !truth);
      case Not(Scalar operand) -> isNever(!truth, operand);
      case IsNull(Scalar operand) -> !truth && isAlwaysNull(operand);
      default -> isAlwaysNull(condition);
    };
  }

  private boolean isNever(boolean truth, List<Scalar> operands, boolean oneSuffices) {
    return oneSuffices
        ? Lists.any(operands, operand -> isNever(truth, operand))
        : Lists.all(operands, operand -> isNever(truth, operand));
  }

  private boolean isAlwaysNull(Scalar scalar) {
    return switch (scalar) {
      case Column column -> isNull.test(column);
      case Literal literal -> literal.value() == null;
      case Coalesce coalesce -> Lists.all(coalesce.operands(), this::isAlwaysNull);
      default -> isStrict(scalar) && Lists.any(scalar.operands(), this::isAlwaysNull);
    };
  }

  /** Whether an expression is NULL whenever one of its operands is. */
  public static boolean isStrict(Scalar scalar) {
    return switch (scalar) {
      case Comparison comparison -> comparison.operator() != Comparison.Operator.NOT_DISTINCT;
      case Call call -> call.function().isStrict();
      default ->
          scalar instanceof Arithmetic
              || scalar instanceof Cast
              || scalar instanceof Not
              || scalar instanceof InList
              || scalar instanceof Like;
    };
  }
}
