package dev.iguazu.algebra.function;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.NullRejection;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.ScalarFunction;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An operator, a function or a cast as the query wrote it, for another engine to type and compute.
 * Iguazu's own reading of it serves only for estimates, so it is never folded.
 *
 * @param sqlName the function, the operator's symbol or the type that is cast to
 * @param meaning that reading, with a {@link #placeholder} for each operand that is no literal
 */
public record WrittenCall(Form form, String sqlName, Scalar meaning, boolean isStrict)
    implements ScalarFunction {
  /** How it is written. */
  public enum Form {
    FUNCTION,
    OPERATOR,
    NEGATION,
    CAST,
    /** A number that keeps its own type among values of another. */
    NUMERAL
  }

  public static Column placeholder(int position, DataType type) {
    return new Column(position, "", "operand", type);
  }

  public static Call of(Form form, String name, List<Scalar> operands, Scalar meaning) {
    // Foreign text may be an array, and NULL joined to an array is that array.
    boolean isStrict =
        NullRejection.isStrict(meaning)
            && IntStream.range(0, operands.size())
                .allMatch(i -> operands.get(i) instanceof Literal || isStrictIn(meaning, i))
            && !Lists.any(
                operands, each -> each.type().kind() == TypeKind.TEXT && each.type().isOpaque());
    return new Call(new WrittenCall(form, name, meaning, isStrict), operands, meaning.type());
  }

  private static boolean isStrictIn(Scalar scalar, int position) {
    return scalar instanceof Column column
        ? column.id() == position
        : NullRejection.isStrict(scalar)
            && Lists.any(scalar.operands(), operand -> isStrictIn(operand, position));
  }

  /** Returns Iguazu's own reading of a call with these operands. */
  public Scalar expand(List<Scalar> operands) {
    Map<Column, Scalar> values = new HashMap<>();
    for (Scalar operand : operands) {
      values.put(placeholder(values.size(), operand.type()), operand);
    }
    return meaning.substitute(values);
  }

  @Override
  public @Nullable Object apply(Call call, List<@Nullable Object> arguments) {
    return Interpreter.evaluate(meaning, column -> arguments.get((int) column.id()));
  }

  public static boolean isOne(Scalar scalar) {
    return scalar instanceof Call call && call.function() instanceof WrittenCall;
  }

  /** Computes the constant parts of an expression that have such calls in them, for an estimate. */
  public static Scalar approximated(Scalar scalar) {
    if (scalar.isAtom()) {
      return scalar;
    }
    Scalar mapped = scalar.mapOperands(WrittenCall::approximated);
    boolean isNewlyConstant =
        (isOne(scalar) || !Lists.same(mapped, scalar))
            && Lists.all(mapped.operands(), Literal.class::isInstance);
    return isNewlyConstant ? Interpreter.fold(mapped) : mapped;
  }
}
