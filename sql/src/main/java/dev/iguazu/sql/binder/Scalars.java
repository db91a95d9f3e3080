package dev.iguazu.sql.binder;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes expressions in code, with the types and conversions that SQL would give them. */
public final class Scalars {
  private static final Position CODE = new Position("", 1, 1);

  private Scalars() {}

  /** Returns the constant of a Java value. A string or a null is text, unless it is converted. */
  public static Literal literal(@Nullable Object value) {
    return unplaced(() ->
        switch (value) {
          case null -> new Literal(null, DataType.TEXT);
          case Literal literal -> literal;
          case String text -> new Literal(text, DataType.TEXT);
          case Boolean truth -> new Literal(truth, DataType.BOOLEAN);
          case Interval interval -> new Literal(interval, DataType.INTERVAL);
          case LocalDate date -> parsed(date.toString(), DataType.DATE);
          case LocalDateTime time ->
              parsed(
                  time.truncatedTo(ChronoUnit.MICROS).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME),
                  DataType.TIMESTAMP);
          case BigDecimal decimal -> decimal(decimal);
          case Number real when real instanceof Double || real instanceof Float ->
              new Literal(real.doubleValue(), DataType.DOUBLE);
          case Number integer -> Literals.number(integer.toString(), CODE);
          default ->
              throw new IguazuException("a " + value.getClass().getName() + " is no SQL value");
        });
  }

  private static Literal parsed(String text, DataType type) {
    return new Operand(new Literal(text, DataType.TEXT), true, CODE).evaluateAs(type);
  }

  private static Literal decimal(BigDecimal value) {
    Literal exact = Literals.decimal(value);
    if (exact == null) {
      throw Literals.tooManyDigits(CODE);
    }
    return exact;
  }

  public static Scalar compare(Comparison.Operator operator, Scalar left, Scalar right) {
    return unplaced(() -> Coercion.compare(operator, operand(left), operand(right)));
  }

  public static Scalar calculate(Arithmetic.Operator operator, Scalar left, Scalar right) {
    return unplaced(() -> Calculations.of(operator, operand(left), operand(right), CODE));
  }

  /**
   * Whether a call of a name is an aggregate, a window function or otherwise no scalar function.
   */
  public static boolean isReserved(String function) {
    Expression.Call call = Expression.Call.of(function, List.of(), CODE);
    return AggregateSignature.isAggregate(call)
        || Windows.needsWindow(call)
        || List.of("grouping", SeriesCall.NAME).contains(function);
  }

  /** Calls a built-in function, or one of a schema. */
  public static Scalar call(Schema schema, String function, List<Scalar> arguments) {
    String name = Name.fold(function);
    return unplaced(() ->
        Functions.bind(name, schema.functions(name), Lists.map(arguments, Scalars::operand), CODE));
  }

  /** Takes a function that makes the column of the result, given its type. */
  public static AggregateCall aggregate(
      AggregateCall.Kind kind, List<Scalar> arguments, Function<DataType, Column> newColumn) {
    Expression.Call call = Expression.Call.of(Name.fold(kind.name()), List.of(), CODE);
    AggregateSignature signature =
        unplaced(() -> AggregateSignature.of(call, kind, Lists.map(arguments, Scalars::operand)));
    if (signature.addsIntervals()) {
      throw new IguazuException(kind + " of intervals is supported only in SQL text");
    }
    return new AggregateCall(newColumn.apply(signature.type()), kind, signature.arguments());
  }

  private static Operand operand(Scalar scalar) {
    return new Operand(
        scalar, scalar instanceof Literal && scalar.type().equals(DataType.TEXT), CODE);
  }

  /** Code has no place in a text to point at. */
  private static <T> T unplaced(Supplier<T> making) {
    try {
      return making.get();
    } catch (SourceException mistake) {
      throw new IguazuException(mistake.reason());
    }
  }
}
