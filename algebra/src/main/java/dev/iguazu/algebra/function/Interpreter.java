package dev.iguazu.algebra.function;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Evaluates a scalar on one row of boxed values, with null for NULL. */
public final class Interpreter {
  private final Function<Column, @Nullable Object> row;

  private Interpreter(Function<Column, @Nullable Object> row) {
    this.row = row;
  }

  public static @Nullable Object evaluate(Scalar scalar, Function<Column, @Nullable Object> row) {
    return new Interpreter(row).valueOf(scalar);
  }

  /** Evaluates a scalar that reads no column. */
  public static @Nullable Object evaluate(Scalar constant) {
    return evaluate(
        constant,
        column -> {
          throw new IllegalArgumentException(column + " is not constant");
        });
  }

  /** Returns a constant as a literal, or as it is if it fails, as no row may ever reach it. */
  public static Scalar fold(Scalar constant) {
    try {
      return new Literal(evaluate(constant), constant.type());
    } catch (EvaluationException e) {
      return constant;
    }
  }

  private @Nullable Object valueOf(Scalar scalar) {
    return switch (scalar) {
      case Column column -> row.apply(column);
      case Literal literal -> literal.value();
      case Comparison comparison -> compare(comparison);
      case Arithmetic arithmetic -> compute(arithmetic);
      case And and -> connect(and.operands(), false);
      case Or or -> connect(or.operands(), true);
      case Not not -> valueOf(not.operand()) instanceof Boolean truth ? !truth : null;
      case IsNull test -> valueOf(test.operand()) == null;
      case InList list -> lookUp(list);
      case Like like -> match(like);
      case Case choice -> choose(choice);
      case Cast cast -> convert(cast);
      case Call call -> call(call);
      case Coalesce coalesce -> firstValue(coalesce.operands());
      case Parameter parameter -> throw parameter.unknown();
      case Failure failure -> throw new EvaluationException(failure.message());
      case Subquery subquery -> throw new IllegalArgumentException("a subquery must be unnested");
    };
  }

  private @Nullable Boolean compare(Comparison comparison) {
    Object left = valueOf(comparison.left());
    Object right = valueOf(comparison.right());
    if (left == null || right == null) {
      return comparison.operator() == Comparison.Operator.NOT_DISTINCT
          ? left == null && right == null
          : null;
    }
    return comparison.operator().holds(Values.compare(left, right));
  }

  private @Nullable Object compute(Arithmetic arithmetic) {
    Object left = valueOf(arithmetic.left());
    Object right = valueOf(arithmetic.right());
    if (left == null || right == null) {
      return null;
    }
    Arithmetic.Operator operator = arithmetic.operator();
    return switch (left) {
      case Double real -> Doubles.apply(operator, real, (Double) right);
      case BigDecimal decimal ->
          Decimals.apply(operator, decimal, (BigDecimal) right, arithmetic.type());
      default -> Integers.apply(operator, (Long) left, (Long) right, arithmetic.type());
    };
  }

  /** Evaluates AND or OR, up to the first operand that has the decisive value. */
  private @Nullable Boolean connect(List<Scalar> operands, boolean decisive) {
    boolean unknown = false;
    for (Scalar operand : operands) {
      Object value = valueOf(operand);
      if (value == null) {
        unknown = true;
      } else if (value.equals(decisive)) {
        return decisive;
      }
    }
    return unknown ? null : !decisive;
  }

  private @Nullable Boolean lookUp(InList list) {
    Object value = valueOf(list.operand());
    if (value == null) {
      return null;
    }
    boolean unknown = false;
    for (Literal literal : list.values()) {
      Object candidate = literal.value();
      if (candidate == null) {
        unknown = true;
      } else if (Values.compare(value, candidate) == 0) {
        return true;
      }
    }
    return unknown ? null : false;
  }

  private @Nullable Boolean match(Like like) {
    Object text = valueOf(like.operand());
    Object pattern = valueOf(like.pattern());
    if (text == null || pattern == null) {
      return null;
    }
    return new LikePattern((String) pattern, like.escape()).matches((String) text);
  }

  private @Nullable Object choose(Case choice) {
    for (Case.Branch branch : choice.branches()) {
      if (valueOf(branch.condition()) instanceof Boolean truth && truth) {
        return valueOf(branch.result());
      }
    }
    return valueOf(choice.otherwise());
  }

  private @Nullable Object convert(Cast cast) {
    Object value = valueOf(cast.operand());
    return value == null ? null : Casts.cast(value, cast.operand().type(), cast.type());
  }

  private @Nullable Object call(Call call) {
    List<@Nullable Object> arguments = new ArrayList<>();
    call.operands().forEach(operand -> arguments.add(valueOf(operand)));
    return call.function().isStrict() && arguments.contains(null)
        ? null
        : call.function().apply(call, arguments);
  }

  private @Nullable Object firstValue(List<Scalar> operands) {
    for (Scalar operand : operands) {
      Object value = valueOf(operand);
      if (value != null) {
        return value;
      }
    }
    return null;
  }
}
