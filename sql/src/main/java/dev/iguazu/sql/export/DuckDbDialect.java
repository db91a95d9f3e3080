package dev.iguazu.sql.export;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DuckDB. Each name is quoted, as its reserved words change from version to version. */
final class DuckDbDialect extends TranslatingDialect {
  DuckDbDialect() {
    super(Target.DUCKDB);
  }

  /** Its SQL cannot ask for a semi join that builds its left side, so then it must choose sides. */
  @Override
  List<String> settings(PlanNode plan) {
    boolean choosesSides =
        Lists.any(
            plan.nodes(),
            node ->
                node.operator() instanceof JoinOperator join && !join.type().kind().keepsLeft());
    return List.of(
        "SET disabled_optimizers = 'join_order" + (choosesSides ? "'" : ",build_side_probe_side'"));
  }

  @Override
  String name(String name) {
    return quoted(name, "\"");
  }

  @Override
  String string(String value) {
    return quoted(value, "'");
  }

  @Override
  String typeName(DataType type) {
    return type.foreign() != null && type.kind() == TypeKind.DOUBLE
        ? type.foreign().name()
        : type.toString();
  }

  @Override
  Scalar interval(Interval interval) {
    return Spelling.of(
        "INTERVAL '%s months %s days %s microseconds'"
            .formatted(interval.months(), interval.days(), interval.micros()));
  }

  @Override
  Scalar divide(Scalar left, Scalar right, DataType type) {
    return type.kind().isInteger()
        ? Spelling.infix(left, " // ", right)
        : Spelling.infix(cast(left, DataType.DOUBLE), " / ", right);
  }

  /** A whole number that PostgreSQL takes for a decimal may be an integer here. */
  @Override
  Scalar operator(Use use, Scalar asWritten) {
    boolean mayDivideIntegers =
        use.name().equals("/")
            && Lists.all(
                use.operands(),
                side ->
                    side.type().kind().isInteger()
                        || (side.type().kind() == TypeKind.DECIMAL && side.type().scale() == 0));
    return mayDivideIntegers ? divide(use.get(0), use.get(1), DataType.DOUBLE) : asWritten;
  }

  @Override
  Scalar convert(Scalar operand, DataType from, DataType to) {
    return cast(operand, to);
  }

  @Override
  @Nullable Scalar function(Use use) {
    return switch (use.name()) {
      case "round" ->
          use.operands().size() == 1 && use.kindOf(0) == TypeKind.DOUBLE
              ? Spelling.of("round_even(", use.get(0), ", 0)")
              : use.asWritten();
      case "trunc",
          "left",
          "right",
          "ltrim",
          "rtrim",
          "position",
          "strpos",
          "starts_with",
          "concat",
          "concat_ws",
          "localtimestamp" ->
          use.asWritten();
      case "trim", "btrim" -> use.renamed("trim");
      case "extract", "date_part" -> extract(use);
      case "date_trunc" ->
          List.of("century", "millennium").contains(use.unit())
              ? null
              : Spelling.of("date_trunc('" + use.unit() + "', ", use.get(1), ")");
      default -> null;
    };
  }

  /** Its seconds have no fraction, and a year of its intervals has another length. */
  private static @Nullable Scalar extract(Use use) {
    String unit = use.unit();
    return switch (unit) {
      case "second" -> Spelling.infix(field("microsecond", use), " * 0.000001");
      case "millisecond" -> Spelling.infix(field("microsecond", use), " * 0.001");
      default ->
          use.kindOf(1) == TypeKind.INTERVAL && unit.equals("epoch") ? null : field(unit, use);
    };
  }

  private static Scalar field(String unit, Use use) {
    return Spelling.of("date_part('" + unit + "', ", use.get(1), ")");
  }

  @Override
  Scalar failure(Failure failure, @Nullable Scalar guard) {
    return Spelling.of("error(" + string(failure.message()) + ")");
  }

  /** It has no escape character unless it is told. */
  @Override
  Scalar like(Scalar text, Scalar pattern, Like like) {
    boolean needsEscape =
        !like.escape().isEmpty()
            && !(like.pattern() instanceof Literal(String known, DataType unused)
                && !known.contains(like.escape()));
    return Spelling.infix(
        text, " LIKE ", pattern, needsEscape ? " ESCAPE " + string(like.escape()) : "");
  }

  @Override
  Scalar anyValue(Scalar argument, DataType type) {
    return Spelling.of("any_value(", argument, ")");
  }
}
