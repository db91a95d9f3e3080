package dev.iguazu.algebra.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.ScalarFunction;
import dev.iguazu.algebra.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One overload of a function or an operator.
 *
 * @param field the unit of time that this overload is for, as in {@code extract(year FROM x)}; else
 *     empty
 * @param parameters a decimal stands for any decimal
 * @param result a decimal's size is settled for each call, if a parameter is a decimal too
 */
public record Builtin(
    String sqlName,
    String field,
    List<DataType> parameters,
    DataType result,
    boolean isStrict,
    Body body)
    implements ScalarFunction {
  static final DataType ANY_DECIMAL = DataType.decimal(DataType.MAX_PRECISION, 0);

  /** What a function computes. It may report overflow as an {@link ArithmeticException}. */
  public sealed interface Body {}

  /** Works on one or two {@linkplain Values#toLong longs}, so that loops need not box. */
  @FunctionalInterface
  public non-sealed interface OnLongs extends Body {
    /** A function of one argument is given it twice. */
    long apply(long first, long second);
  }

  /** Gives a part of a text, which it finds in the text's UTF-8 bytes. */
  @FunctionalInterface
  public non-sealed interface OnBytes extends Body {
    /**
     * Takes the integers that follow the text; with only one, {@code nextToLast} means nothing.
     * Returns where the part starts, above where it ends.
     */
    long apply(byte[] text, int from, int to, long nextToLast, long last);

    static long part(int start, int end) {
      return (long) start << Integer.SIZE | end;
    }

    static int startOf(long part) {
      return (int) (part >>> Integer.SIZE);
    }

    static int endOf(long part) {
      return (int) part;
    }
  }

  /** Works on boxed values. */
  @FunctionalInterface
  non-sealed interface OnValues extends Body {
    @Nullable Object apply(Arguments arguments);
  }

  static Builtin onLongs(String name, DataType result, OnLongs body, DataType... parameters) {
    return new Builtin(name, "", List.of(parameters), result, true, body);
  }

  static Builtin onValues(String name, DataType result, OnValues body, DataType... parameters) {
    return new Builtin(name, "", List.of(parameters), result, true, body);
  }

  Builtin forField(String unit) {
    return new Builtin(sqlName, unit, parameters, result, isStrict, body);
  }

  Builtin takingNulls() {
    return new Builtin(sqlName, field, parameters, result, false, body);
  }

  @Override
  public @Nullable Object apply(Call call, List<@Nullable Object> arguments) {
    try {
      return switch (body) {
        case OnValues function -> function.apply(new Arguments(arguments, call.type()));
        case OnBytes function -> partOf(function, new Arguments(arguments, call.type()));
        case OnLongs function ->
            Values.fromLong(
                function.apply(
                    Values.toLong(requireNonNull(arguments.getFirst())),
                    Values.toLong(requireNonNull(arguments.getLast()))),
                result);
      };
    } catch (ArithmeticException overflow) {
      throw outOfRange();
    }
  }

  private static String partOf(OnBytes function, Arguments arguments) {
    byte[] text = arguments.text(0).getBytes(UTF_8);
    int last = arguments.values().size() - 1;
    long part =
        function.apply(
            text,
            0,
            text.length,
            last > 1 ? arguments.integer(last - 1) : 0,
            arguments.integer(last));
    return new String(
        text, OnBytes.startOf(part), OnBytes.endOf(part) - OnBytes.startOf(part), UTF_8);
  }

  /** Returns the error that an overflow in the body stands for. */
  public EvaluationException outOfRange() {
    return Failures.outOfRange(result);
  }

  @Override
  public String toString() {
    return sqlName + field + parameters;
  }
}
