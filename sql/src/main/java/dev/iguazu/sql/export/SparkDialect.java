package dev.iguazu.sql.export;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.Spelling;
import dev.iguazu.sql.SqlText;
import java.math.BigDecimal;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spark SQL in its ANSI mode. Each name is quoted, as which words are reserved is a setting. */
final class SparkDialect extends TranslatingDialect {
  private static final Set<String> UNITS =
      Set.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");

  SparkDialect() {
    super(Target.SPARK);
  }

  /** It reorders no join that has a hint, so the hints are enough. */
  @Override
  List<String> settings(PlanNode plan) {
    return List.of();
  }

  @Override
  String name(String name) {
    if (name.contains("${")) {
      throw refusal("the name " + SqlText.name(name));
    }
    return quoted(name, "`");
  }

  /** It replaces <code>${variable}</code> before it parses, even within quotes. */
  @Override
  String string(String value) {
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\u007B") + "'";
  }

  @Override
  String typeName(DataType type) {
    return switch (type.kind()) {
      case TEXT -> "string";
      case TIMESTAMP -> "timestamp_ntz";
      case DOUBLE -> type.foreign() == null ? "double" : "float";
      case INTERVAL -> throw refusal("the type interval");
      default -> type.toString();
    };
  }

  @Override
  Scalar interval(Interval interval) {
    return Spelling.of(
        "make_interval(0, %s, 0, %s, 0, 0, %s)"
            .formatted(
                interval.months(),
                interval.days(),
                BigDecimal.valueOf(interval.micros(), 6).toPlainString()));
  }

  @Override
  Scalar divide(Scalar left, Scalar right, DataType type) {
    return type.kind().isInteger()
        ? cast(Spelling.infix(left, " div ", right), type)
        : Spelling.infix(left, " / ", right);
  }

  @Override
  Scalar operator(Use use, Scalar asWritten) {
    if (use.name().equals("-")
        && use.kindOf(0) == TypeKind.DATE
        && use.kindOf(1) == TypeKind.DATE) {
      return use.renamed("datediff");
    }
    if (use.name().equals("-") && use.kindOf(1) == TypeKind.TIMESTAMP) {
      throw refusal("the difference of two timestamps");
    }
    if (use.kindOf(0) == TypeKind.INTERVAL) {
      throw refusal("arithmetic that starts from an interval");
    }
    // A date plus an interval would stay a date.
    return use.kindOf(0) == TypeKind.DATE && use.kindOf(1) == TypeKind.INTERVAL
        ? Spelling.infix(cast(use.get(0), DataType.TIMESTAMP), " " + use.name() + " ", use.get(1))
        : asWritten;
  }

  /** Its cast to an integer cuts the fraction off. */
  @Override
  Scalar convert(Scalar operand, DataType from, DataType to) {
    boolean rounds = to.kind().isInteger() && from.kind().isNumeric() && !from.kind().isInteger();
    return cast(rounds ? rounded(operand, from.kind()) : operand, to);
  }

  private static Scalar rounded(Scalar number, TypeKind kind) {
    return Spelling.of(kind == TypeKind.DOUBLE ? "bround(" : "round(", number, ")");
  }

  @Override
  @Nullable Scalar function(Use use) {
    boolean isUnary = use.operands().size() == 1;
    return switch (use.name()) {
      case "round" ->
          isUnary
              ? rounded(use.get(0), use.kindOf(0))
              : use.operands().getLast() instanceof Literal ? use.asWritten() : null;
      case "left", "right" -> use.isConstantFrom(1, 0) ? use.asWritten() : null;
      case "trim", "btrim" -> use.renamed("btrim");
      case "ltrim", "rtrim" ->
          isUnary
              ? use.asWritten()
              : Spelling.of(
                  use.name().equals("ltrim") ? "trim(LEADING " : "trim(TRAILING ",
                  use.get(1),
                  " FROM ",
                  use.get(0),
                  ")");
      case "position" -> Spelling.of("instr(", use.all().reversed(), ")");
      case "strpos" -> use.renamed("instr");
      case "starts_with" -> use.renamed("startswith");
      case "localtimestamp" -> Spelling.of("localtimestamp()");
      case "concat" -> Spelling.of("concat_ws('', ", asText(use), ")");
      case "concat_ws" -> Spelling.of("concat_ws(", asText(use), ")");
      case "extract", "date_part" ->
          UNITS.contains(use.unit()) && use.kindOf(1) != TypeKind.INTERVAL
              ? Spelling.of("extract(" + use.unit() + " FROM ", use.get(1), ")")
              : null;
      case "date_trunc" ->
          UNITS.contains(use.unit())
              ? cast(
                  Spelling.of("date_trunc('" + use.unit() + "', ", use.get(1), ")"),
                  DataType.TIMESTAMP)
              : null;
      default -> null;
    };
  }

  private List<Scalar> asText(Use use) {
    return Lists.map(use.all(), operand -> cast(operand, DataType.TEXT));
  }

  @Override
  Scalar failure(Failure failure, @Nullable Scalar guard) {
    return Spelling.of("raise_error(" + string(failure.message()) + ")");
  }

  /** Its escape character may stand only before a wildcard or itself, and cannot be left out. */
  @Override
  Scalar like(Scalar text, Scalar pattern, Like like) {
    if (!(like.pattern() instanceof Literal(String known, DataType unused))) {
      throw refusal("LIKE with a pattern that is not a constant");
    }
    StringBuilder escaped = new StringBuilder();
    for (PrimitiveIterator.OfInt points = known.codePoints().iterator(); points.hasNext(); ) {
      String next = Character.toString(points.nextInt());
      boolean isEscaped = next.equals(like.escape());
      if (isEscaped && !points.hasNext()) {
        throw refusal("a pattern that ends in its escape character");
      }
      String character = isEscaped ? Character.toString(points.nextInt()) : next;
      escaped
          .append(character.equals("\\") || (isEscaped && "%_".contains(character)) ? "\\" : "")
          .append(character);
    }
    return Spelling.infix(text, " LIKE " + string(escaped.toString()));
  }

  @Override
  Scalar anyValue(Scalar argument, DataType type) {
    return Spelling.of("any_value(", argument, ", true)");
  }
}
