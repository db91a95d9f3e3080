package dev.iguazu.sql.export;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.Spelling;
import dev.iguazu.sql.parser.Parser;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, which is given each expression as it was written. */
final class PostgresDialect extends Dialect {
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

  PostgresDialect() {
    super(Target.POSTGRES);
  }

  @Override
  List<String> settings(PlanNode plan) {
    return List.of("SET join_collapse_limit = 1", "SET from_collapse_limit = 1");
  }

  @Override
  String name(String name) {
    return PLAIN_NAME.matcher(name).matches() && Parser.isPlainName(name)
        ? name
        : quoted(name, "\"");
  }

  /** A backslash is written so that it does not depend on standard_conforming_strings. */
  @Override
  String string(String value) {
    return value.contains("\\")
        ? "E" + quoted(value.replace("\\", "\\\\"), "'")
        : quoted(value, "'");
  }

  @Override
  String typeName(DataType type) {
    if (type.foreign() != null) {
      return type.foreign().name();
    }
    return switch (type.kind()) {
      case DOUBLE -> "double precision";
      case DECIMAL -> "numeric";
      default -> type.toString();
    };
  }

  /** A length or a precision would cut a value that the original keeps whole. */
  @Override
  Scalar cast(Scalar operand, DataType type) {
    String name = typeName(type);
    boolean isNull = operand.equals(bare(new Literal(null, type)));
    Scalar cast =
        Spelling.of(
            "CAST(",
            operand,
            " AS "
                + (isNull || name.startsWith("bit")
                    ? name
                    : name.replaceFirst("^char(acter)?(\\(\\d+\\))?$", "bpchar")
                        .replaceFirst("\\([\\d,-]+\\)", ""))
                + ")");
    return type.collation().isEmpty()
        ? cast
        : Spelling.of("(", cast, " COLLATE " + type.collation() + ")");
  }

  @Override
  Scalar call(Call call, UnaryOperator<Scalar> translate) {
    if (!(call.function() instanceof WrittenCall written)) {
      throw refusal("the function " + call.function().sqlName());
    }
    return Spelling.ofWritten(written, Lists.map(call.operands(), translate));
  }

  @Override
  Scalar divide(Scalar left, Scalar right, DataType type) {
    return new Arithmetic(Arithmetic.Operator.DIVIDE, left, right, type);
  }

  /**
   * It has no function that fails, but this cast does. It must seem to depend on the row, or it
   * would be computed while the query is planned, or before parallel workers start.
   */
  @Override
  Scalar failure(Failure failure, @Nullable Scalar guard) {
    Scalar varying = guard == null ? Spelling.of("clock_timestamp()") : new IsNull(guard);
    return Spelling.of(
        "CASE WHEN CAST(" + string(failure.message()) + " || left(CAST(",
        varying,
        " AS text), 0) AS boolean) THEN ",
        typed(new Literal(null, failure.type())),
        " END");
  }

  @Override
  Scalar like(Scalar text, Scalar pattern, Like like) {
    return Spelling.infix(
        text,
        " LIKE ",
        pattern,
        like.escape().equals("\\") ? "" : " ESCAPE " + string(like.escape()));
  }

  /** Versions before 16 lack any_value. A foreign value may be an array, which cannot be in one. */
  @Override
  Scalar anyValue(Scalar argument, DataType type) {
    return type.isOpaque() && type.kind() == TypeKind.TEXT && !type.equalMeansIdentical()
        ? Spelling.of("any_value(", argument, ")")
        : Spelling.of(
            "(array_agg(", argument, ") FILTER (WHERE ", new Not(new IsNull(argument)), "))[1]");
  }

  /** PostgreSQL neither hashes nor merges on IS NOT DISTINCT FROM. */
  @Override
  Scalar notDistinctKey(Scalar left, Scalar right, DataType type) {
    String standIn =
        switch (type.kind()) {
          case DATE, TIMESTAMP -> "'epoch'";
          default -> "'0'";
        };
    UnaryOperator<Scalar> filled =
        side ->
            type.isOpaque() && type.kind() == TypeKind.TEXT
                ? Spelling.of("ARRAY[", side, "]")
                : Spelling.of("coalesce(", side, ", " + standIn + ")");
    return And.of(
        List.of(
            Comparison.equal(filled.apply(left), filled.apply(right)),
            Comparison.equal(new IsNull(left), new IsNull(right))));
  }
}
