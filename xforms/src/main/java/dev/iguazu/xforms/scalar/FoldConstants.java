package dev.iguazu.xforms.scalar;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.NullRejection;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.TypeKind;
import java.util.List;
import java.util.function.Function;

/**
 * Computes what does not depend on the row.
 *
 * <pre>x &lt; 1 + 10  =>  x &lt; 11        p AND TRUE  =>  p        x + NULL  =>  NULL</pre>
 *
 * A constant that fails to evaluate stays, as no row may ever reach it: {@code CASE WHEN x > 0 THEN
 * 1 / 0 END}.
 */
public final class FoldConstants extends ScalarRewrite {
  @Override
  public String description() {
    return "Computes constant expressions, and drops TRUE and FALSE from AND and OR";
  }

  @Override
  Scalar rewrite(Scalar scalar) {
    if (areConstant(scalar.operands()) && isSameInAnyEngine(scalar)) {
      return Interpreter.fold(scalar);
    }
    return switch (scalar) {
      case And and -> connective(and, Literal.TRUE, Literal.FALSE, And::of);
      case Or or -> connective(or, Literal.FALSE, Literal.TRUE, Or::of);
      case Not(Not(Scalar operand)) -> operand;
      default -> isStrictOnNull(scalar) ? new Literal(null, scalar.type()) : scalar;
    };
  }

  private static boolean isStrictOnNull(Scalar scalar) {
    for (Scalar operand : scalar.operands()) {
      if (operand instanceof Literal constant && constant.value() == null) {
        return NullRejection.isStrict(scalar);
      }
    }
    return false;
  }

  private static boolean areConstant(List<Scalar> operands) {
    for (Scalar operand : operands) {
      if (!(operand instanceof Literal)) {
        return false;
      }
    }
    return true;
  }

  /** Another engine may order text by a language, and alone knows its types and functions. */
  private static boolean isSameInAnyEngine(Scalar constant) {
    boolean ordersText =
        constant instanceof Comparison test
            && test.left().type().kind() == TypeKind.TEXT
            && test.operator().holds(-1) != test.operator().holds(1);
    return !ordersText
        && !WrittenCall.isOne(constant)
        && !Lists.any(constant.operands(), operand -> operand.type().isOpaque());
  }

  private static Scalar connective(
      Scalar scalar, Literal neutral, Literal decisive, Function<List<Scalar>, Scalar> rebuild) {
    List<Scalar> operands = scalar.operands();
    if (operands.contains(decisive)) {
      return decisive;
    }
    return operands.contains(neutral)
        ? rebuild.apply(operands.stream().filter(operand -> !neutral.equals(operand)).toList())
        : scalar;
  }
}
