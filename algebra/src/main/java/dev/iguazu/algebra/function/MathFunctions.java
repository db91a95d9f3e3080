package dev.iguazu.algebra.function;

import static dev.iguazu.algebra.function.Builtin.ANY_DECIMAL;
import static dev.iguazu.algebra.function.Builtin.onLongs;
import static dev.iguazu.algebra.function.Builtin.onValues;
import static dev.iguazu.algebra.type.DataType.BIGINT;
import static dev.iguazu.algebra.type.DataType.DOUBLE;
import static dev.iguazu.algebra.type.DataType.INTEGER;
import static dev.iguazu.algebra.type.DataType.SMALLINT;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** Functions of numbers. StrictMath gives a folded constant and a compiled loop the same bits. */
final class MathFunctions {
  private MathFunctions() {}

  static List<Builtin> all() {
    return List.of(
        integerAbs(SMALLINT),
        integerAbs(INTEGER),
        integerAbs(BIGINT),
        onDouble("abs", Math::abs),
        onDecimal("abs", BigDecimal::abs),
        onDouble("sign", x -> x > 0 ? 1 : x < 0 ? -1 : 0),
        onDecimal("sign", x -> BigDecimal.valueOf(x.signum())),
        onDouble("floor", Math::floor),
        onDecimal("floor", x -> x.setScale(0, RoundingMode.FLOOR)),
        onDouble("ceil", Math::ceil),
        onDecimal("ceil", x -> x.setScale(0, RoundingMode.CEILING)),
        onDouble("round", Math::rint),
        onDecimal("round", x -> x.setScale(0, RoundingMode.HALF_UP)),
        toPlaces("round", RoundingMode.HALF_UP),
        onDouble("trunc", x -> x < 0 ? Math.ceil(x) : Math.floor(x)),
        onDecimal("trunc", x -> x.setScale(0, RoundingMode.DOWN)),
        toPlaces("trunc", RoundingMode.DOWN),
        onDouble("sqrt", MathFunctions::squareRoot),
        onDouble("exp", x -> inRange(StrictMath.exp(x), Double.isFinite(x))),
        onDouble("ln", x -> StrictMath.log(positive(x))),
        onDouble("log", MathFunctions::log10),
        onDoubles(
            "log", (base, x) -> Doubles.apply(Arithmetic.Operator.DIVIDE, log10(x), log10(base))),
        onDoubles("power", MathFunctions::power));
  }

  private static Builtin integerAbs(DataType type) {
    return onLongs("abs", type, (x, unused) -> Integers.checked(Math.absExact(x), type), type);
  }

  private static Builtin onDouble(String name, DoubleUnaryOperator function) {
    return onLongs(name, DOUBLE, onBits((x, unused) -> function.applyAsDouble(x)), DOUBLE);
  }

  private static Builtin onDoubles(String name, DoubleBinaryOperator function) {
    return onLongs(name, DOUBLE, onBits(function), DOUBLE, DOUBLE);
  }

  private static Builtin.OnLongs onBits(DoubleBinaryOperator function) {
    return (a, b) ->
        Double.doubleToRawLongBits(
            function.applyAsDouble(Double.longBitsToDouble(a), Double.longBitsToDouble(b)));
  }

  private static Builtin onDecimal(String name, UnaryOperator<BigDecimal> function) {
    return onValues(
        name,
        ANY_DECIMAL,
        a -> Decimals.fit(function.apply(a.decimal(0)), a.resultType()),
        ANY_DECIMAL);
  }

  private static Builtin toPlaces(String name, RoundingMode mode) {
    Builtin.OnValues body =
        a -> {
          BigDecimal value = a.decimal(0);
          int places = Math.clamp(a.integer(1), -DataType.MAX_PRECISION - 1, value.scale());
          return Decimals.fit(value.setScale(places, mode), a.resultType());
        };
    return onValues(name, ANY_DECIMAL, body, ANY_DECIMAL, BIGINT);
  }

  private static double squareRoot(double x) {
    if (x < 0) {
      throw new EvaluationException("cannot take square root of a negative number");
    }
    return Math.sqrt(x);
  }

  private static double log10(double x) {
    return StrictMath.log10(positive(x));
  }

  private static double positive(double x) {
    if (x <= 0) {
      throw new EvaluationException(
          "cannot take logarithm of " + (x == 0 ? "zero" : "a negative number"));
    }
    return x;
  }

  private static double power(double base, double exponent) {
    if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
      return 1;
    }
    if (base == 0 && exponent < 0) {
      throw new EvaluationException("zero raised to a negative power is undefined");
    }
    if (base < 0 && Math.floor(exponent) < exponent) {
      throw new EvaluationException(
          "a negative number raised to a non-integer power yields a complex result");
    }
    boolean isOrdinary = base != 0 && Double.isFinite(base) && Double.isFinite(exponent);
    return inRange(StrictMath.pow(base, exponent), isOrdinary);
  }

  private static double inRange(double result, boolean mustBeOrdinary) {
    if (mustBeOrdinary && (result == 0 || Double.isInfinite(result))) {
      throw new EvaluationException(
          "value out of range: " + (result == 0 ? "underflow" : "overflow"));
    }
    return result;
  }
}
