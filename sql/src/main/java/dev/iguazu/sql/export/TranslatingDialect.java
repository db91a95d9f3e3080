package dev.iguazu.sql.export;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.function.Builtin;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.ForeignType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.Spelling;
import dev.iguazu.sql.SqlText;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An engine whose functions differ from PostgreSQL's. Those that are known to agree, or can be made
 * to, are written, and the others are refused.
 */
abstract sealed class TranslatingDialect extends Dialect permits DuckDbDialect, SparkDialect {
  private static final Set<String> ALIKE_IN_ALL =
      Set.of(
          "coalesce",
          "nullif",
          "greatest",
          "least",
          "abs",
          "sign",
          "floor",
          "ceil",
          "ceiling",
          "mod",
          "power",
          "pow",
          "sqrt",
          "exp",
          "ln",
          "log10",
          "upper",
          "lower",
          "length",
          "char_length",
          "character_length",
          "replace",
          "repeat",
          "reverse",
          "current_date",
          "current_timestamp",
          "now");

  /** A call, with the means to write its operands. */
  record Use(String name, List<Scalar> operands, UnaryOperator<Scalar> translate) {
    Scalar get(int position) {
      return translate.apply(operands.get(position));
    }

    List<Scalar> all() {
      return Lists.map(operands, translate);
    }

    TypeKind kindOf(int position) {
      return operands.get(position).type().kind();
    }

    boolean isConstantFrom(int position, long least) {
      return operands.get(position) instanceof Literal(Long value, DataType unused)
          && value >= least;
    }

    /** Returns the unit of time that its first operand names. */
    String unit() {
      return Builtins.fieldNamed(String.valueOf(((Literal) operands.getFirst()).value()));
    }

    Scalar asWritten() {
      return Spelling.ofFunction(name, all());
    }

    Scalar renamed(String other) {
      return Spelling.ofFunction(other, all());
    }
  }

  TranslatingDialect(Target target) {
    super(target);
  }

  /** Writes a function that the engines do not share. Returns null to refuse it. */
  abstract @Nullable Scalar function(Use use);

  /** Writes arithmetic that is not on integers. */
  abstract Scalar operator(Use use, Scalar asWritten);

  /** Writes a cast, which rounds where it drops digits. */
  abstract Scalar convert(Scalar operand, DataType from, DataType to);

  @Override
  final Scalar call(Call call, UnaryOperator<Scalar> translate) {
    Use use = new Use(call.function().sqlName(), call.operands(), translate);
    if (!(call.function() instanceof WrittenCall written)) {
      return checked(call.function() instanceof Builtin ? shared(use) : null, use);
    }
    return switch (written.form()) {
      case NUMERAL, NEGATION -> Spelling.ofWritten(written, use.all());
      case OPERATOR -> operator(use, Spelling.ofWritten(written, use.all()));
      case CAST -> cast(use, written, call.type());
      case FUNCTION ->
          use.name.equals("ilike")
              ? translate.apply(written.expand(call.operands()))
              : checked(shared(use), use);
    };
  }

  private Scalar checked(@Nullable Scalar written, Use use) {
    if (written == null) {
      String operands = use.operands.stream().map(SqlText::of).collect(Collectors.joining(", "));
      throw refusal(use.name + "(" + operands + ")");
    }
    return written;
  }

  private Scalar cast(Use use, WrittenCall written, DataType type) {
    DataType from = use.operands.getFirst().type();
    if (type.kind() == TypeKind.TEXT && !isSpelledAlike(from)) {
      throw refusal("a cast of " + from + " to text");
    }
    // Iguazu's own reading cuts text to its length, and keeps the digits of a plain numeric.
    return type.kind() == TypeKind.TEXT
            || (type.kind() == TypeKind.DECIMAL && !use.name.endsWith(")"))
        ? use.translate.apply(written.expand(use.operands))
        : convert(
            use.get(0),
            from,
            type.standingFor(
                List.of("real", "float4").contains(use.name) ? ForeignType.named("real") : null));
  }

  private static boolean isSpelledAlike(DataType type) {
    return type.kind() != TypeKind.DOUBLE
        && type.kind() != TypeKind.INTERVAL
        && type.scale() < PLACES_OF_UNSIZED;
  }

  private @Nullable Scalar shared(Use use) {
    return switch (use.name) {
      case "log" -> use.operands.size() == 1 ? use.renamed("log10") : use.asWritten();
      case "lpad", "rpad" ->
          use.operands.size() == 3
              ? use.asWritten()
              : Spelling.of(use.name + "(", use.all(), ", ' ')");
      case "substring", "substr" -> use.kindOf(1) == TypeKind.TEXT ? null : substring(use);
      case "split_part" ->
          use.operands.get(1) instanceof Literal(String delimiter, DataType unused)
                  && !delimiter.isEmpty()
              ? use.asWritten()
              : null;
      case "||" ->
          Lists.all(use.operands, each -> isSpelledAlike(each.type())) ? use.asWritten() : null;
      // They spell a boolean as t or f.
      case "concat", "concat_ws" ->
          Lists.all(
                  use.operands,
                  each -> isSpelledAlike(each.type()) && each.type().kind() != TypeKind.BOOLEAN)
              ? function(use)
              : null;
      default -> ALIKE_IN_ALL.contains(use.name) ? use.asWritten() : function(use);
    };
  }

  /** A start before the first character counts from the end in these engines. */
  private static Scalar substring(Use use) {
    if (use.isConstantFrom(1, 1)) {
      return use.asWritten();
    }
    Scalar start = Spelling.of("CASE WHEN (", use.get(1), ") < 1 THEN 1 ELSE ", use.get(1), " END");
    if (use.operands.size() == 2) {
      return Spelling.of("substring(", List.of(use.get(0), start), ")");
    }
    Scalar count = Spelling.of("(", use.get(2), ") + (", use.get(1), ") - ", start);
    return Spelling.of(
        "substring(",
        List.of(use.get(0), start),
        ", CASE WHEN ",
        count,
        " < 0 THEN 0 ELSE ",
        count,
        " END)");
  }
}
