package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.ForeignType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Binds calls, casts and arithmetic for another engine. They keep their operands unconverted, so
 * that engine gives them the types and the digits that it gives the original query.
 */
final class AsWritten {
  private static final Pattern LOCAL_TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:[ T]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?)?");

  private AsWritten() {}

  /**
   * Returns text beside a timestamp with a zone as a cast, if it says more than a local time. Else
   * returns null.
   */
  static @Nullable Scalar zonedTime(Scalar constant, DataType type) {
    if (!(type.isOpaque()
        && type.kind() == TypeKind.TIMESTAMP
        && constant instanceof Literal(String text, DataType unused))) {
      return null;
    }
    Matcher local = LOCAL_TIME.matcher(text);
    if (local.matches()) {
      return null;
    }
    Scalar roughly =
        new Cast(new Literal(local.lookingAt() ? local.group() : text, DataType.TEXT), type);
    return WrittenCall.of(
        WrittenCall.Form.CAST, "timestamp with time zone", List.of(constant), roughly);
  }

  /** Takes the function that binds the same thing for Iguazu's executor. */
  static Scalar bind(
      WrittenCall.Form form,
      String name,
      List<Operand> operands,
      Function<List<Operand>, Scalar> binder) {
    Scalar own = binder.apply(operands);
    if (Lists.any(operands, each -> each.isUntyped() && each.scalar() instanceof Parameter)
        || isSameEverywhere(form, name, operands, own)) {
      return own;
    }
    List<Operand> placeholders = new ArrayList<>();
    for (Operand operand : operands) {
      placeholders.add(
          operand.scalar() instanceof Literal
              ? operand
              : new Operand(
                  WrittenCall.placeholder(placeholders.size(), operand.type()),
                  false,
                  operand.position()));
    }
    Scalar meaning = binder.apply(placeholders);
    // In PostgreSQL it has the type of its first operand, where Iguazu takes the wider of two.
    if (name.equals("nullif") && Lists.all(operands, each -> each.type().kind().isInteger())) {
      meaning =
          new Operand(meaning, false, operands.getFirst().position())
              .as(operands.getFirst().type());
    }
    // Text keeps its collation through a function.
    for (Operand operand : operands) {
      if (meaning.type().equals(DataType.TEXT) && !operand.type().collation().isEmpty()) {
        meaning =
            new Cast(
                meaning,
                DataType.TEXT.standingFor(
                    new ForeignType(
                        "text",
                        requireNonNull(operand.type().foreign()).equality(),
                        operand.type().collation())));
      }
    }
    return WrittenCall.of(form, name, Lists.map(operands, Operand::scalar), meaning);
  }

  /** In PostgreSQL the variance of exact numbers is exact, and the least varchar is a text. */
  static AggregateSignature aggregate(AggregateSignature own, List<Operand> operands) {
    return switch (own.kind()) {
      case VAR_SAMP, VAR_POP, STDDEV_SAMP, STDDEV_POP ->
          operands.getFirst().type().kind() == TypeKind.DOUBLE
              ? own
              : new AggregateSignature(
                  own.kind(), Lists.map(operands, Operand::scalar), TypeNames.UNSIZED_DECIMAL);
      case MIN, MAX ->
          own.type().comparesDirectlyWith(DataType.TEXT)
              ? new AggregateSignature(own.kind(), own.arguments(), DataType.TEXT)
              : own;
      default -> own;
    };
  }

  /** These stay open to the rules and to estimates: integers, and constants that are exact. */
  private static boolean isSameEverywhere(
      WrittenCall.Form form, String name, List<Operand> operands, Scalar own) {
    TypeKind result = own.type().kind();
    boolean isConstant = Lists.all(operands, operand -> operand.scalar() instanceof Literal);
    return switch (form) {
      case OPERATOR ->
          own instanceof Arithmetic
              ? result.isInteger()
                  || (isConstant && result == TypeKind.DECIMAL && !name.equals("/"))
              : own instanceof Literal;
      case CAST ->
          own instanceof Literal
              && (operands.getFirst().isUntyped() || operands.getFirst().type().equals(own.type()))
              && !EnumSet.of(TypeKind.DECIMAL, TypeKind.DOUBLE, TypeKind.TEXT).contains(result);
      case FUNCTION, NEGATION, NUMERAL -> false;
    };
  }

  /** Keeps a result of CASE from taking the places of the others: 0 is not shown as 0.00. */
  static Operand result(Operand operand, List<Operand> all) {
    return operand.scalar() instanceof Literal number
            && number.type().kind().isNumeric()
            && Lists.any(
                all, other -> other.type().kind().isNumeric() && !other.type().kind().isInteger())
        ? new Operand(
            WrittenCall.of(WrittenCall.Form.NUMERAL, "", List.of(number), number),
            false,
            operand.position())
        : operand;
  }

  /** PostgreSQL's definitions of views cast each varchar to text, which would hide the columns. */
  static List<Operand> comparands(Operand left, Operand right) {
    List<Operand> bare = List.of(withoutCastToText(left), withoutCastToText(right));
    return Lists.all(bare, each -> each.type().comparesDirectlyWith(DataType.TEXT))
        ? bare
        : List.of(left, right);
  }

  private static Operand withoutCastToText(Operand operand) {
    return operand.scalar() instanceof Call call
            && call.function() instanceof WrittenCall written
            && written.form() == WrittenCall.Form.CAST
            && written.sqlName().equals("text")
        ? new Operand(call.operands().getFirst(), false, operand.position())
        : operand;
  }
}
