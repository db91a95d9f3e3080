package dev.iguazu.sql.export;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.sql.Spelling;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How one engine spells names, constants and functions, so that they mean what PostgreSQL's do. */
abstract sealed class Dialect permits PostgresDialect, TranslatingDialect {
  /** A literal with so many places has them from a type that it was converted to. */
  static final int PLACES_OF_UNSIZED = 16;

  final Target target;

  Dialect(Target target) {
    this.target = target;
  }

  static Dialect of(Target target) {
    return switch (target) {
      case POSTGRES -> new PostgresDialect();
      case DUCKDB -> new DuckDbDialect();
      case SPARK -> new SparkDialect();
      case LOCAL ->
          throw new IguazuException("SQL is written for a target: postgres, duckdb or spark");
    };
  }

  /** Returns the statements that keep the engine from changing a plan. */
  abstract List<String> settings(PlanNode plan);

  abstract String name(String name);

  abstract String string(String value);

  abstract String typeName(DataType type);

  /** Takes a function that translates an expression. */
  abstract Scalar call(Call call, UnaryOperator<Scalar> translate);

  /** Returns a quotient of a type. That of integers is cut off. */
  abstract Scalar divide(Scalar left, Scalar right, DataType type);

  /**
   * Returns an expression that fails the query if it is evaluated. Takes the condition that leads
   * there, if there is one.
   */
  abstract Scalar failure(Failure failure, @Nullable Scalar guard);

  abstract Scalar like(Scalar text, Scalar pattern, Like like);

  /** Returns any value of a group that is not NULL. */
  abstract Scalar anyValue(Scalar argument, DataType type);

  /** Returns an equality under which NULL is a value, in a form that the engine can hash. */
  Scalar notDistinctKey(Scalar left, Scalar right, DataType type) {
    return Comparison.notDistinct(left, right);
  }

  IguazuException refusal(String construct) {
    return new IguazuException(
        construct + " cannot be written for " + target.title() + " with the same meaning");
  }

  Scalar cast(Scalar operand, DataType type) {
    return Spelling.of("CAST(", operand, " AS " + typeName(type) + ")");
  }

  /** Returns a constant that has its type wherever it stands. Text takes that of its neighbours. */
  final Scalar typed(Literal literal) {
    Scalar bare = bare(literal);
    boolean isTyped =
        literal.value() != null
            && switch (literal.type().kind()) {
              case SMALLINT, BIGINT, DOUBLE -> false;
              case DECIMAL -> digitsOf((BigDecimal) literal.value()).scale() > 0;
              default -> !literal.type().isOpaque();
            };
    return isTyped ? bare : cast(bare, literal.type());
  }

  /** Returns a constant that stands beside a value of its type. */
  final Scalar bare(Literal literal) {
    Object value = literal.value();
    return switch (value) {
      case null -> Spelling.of("NULL");
      case Boolean truth -> literal;
      case Long integer -> Spelling.of(integer);
      case BigDecimal decimal -> Spelling.of(digitsOf(decimal).toPlainString());
      case Double real when Double.isFinite(real) && !real.equals(-0.0) -> Spelling.of(real);
      case Double real -> cast(Spelling.of(string(Values.format(real))), DataType.DOUBLE);
      case String text -> Spelling.of(string(text));
      case Interval interval -> interval(interval);
      default ->
          Spelling.of(
              typeName(new DataType(literal.type().kind(), 0, 0)).toUpperCase(Locale.ROOT)
                  + " "
                  + string(Values.format(value)));
    };
  }

  private static BigDecimal digitsOf(BigDecimal decimal) {
    return decimal.scale() < PLACES_OF_UNSIZED ? decimal : decimal.stripTrailingZeros();
  }

  Scalar interval(Interval interval) {
    return Spelling.of("INTERVAL " + string(Values.format(interval)));
  }

  /** Returns a text in some quotes, which are doubled within it. */
  final String quoted(String text, String quote) {
    if (text.indexOf('\0') >= 0) {
      throw refusal("the character NUL");
    }
    return quote + text.replace(quote, quote + quote) + quote;
  }
}
