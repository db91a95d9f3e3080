package dev.iguazu.algebra.function;

import dev.iguazu.algebra.type.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalogue of functions and of the operators that are not plain arithmetic. */
public final class Builtins {
  /** The product of two decimals, rounded to the call's type, which has fewer places than it. */
  public static final Builtin ROUNDED_PRODUCT =
      Builtin.onValues(
          "*",
          Builtin.ANY_DECIMAL,
          a -> Decimals.fit(a.decimal(0).multiply(a.decimal(1)), a.resultType()),
          Builtin.ANY_DECIMAL,
          Builtin.ANY_DECIMAL);

  /**
   * A decimal with the call's places, for a comparison alone. If it has too many digits for that,
   * it becomes the nearest number beyond the type, which compares with the type's values as it
   * does.
   */
  public static final Builtin SATURATED =
      Builtin.onValues("rescale", Builtin.ANY_DECIMAL, Builtins::saturated, Builtin.ANY_DECIMAL);

  private static final Map<String, List<Builtin>> BY_NAME =
      Stream.of(MathFunctions.all(), TextFunctions.all(), TimeFunctions.all())
          .flatMap(List::stream)
          .collect(Collectors.groupingBy(Builtin::sqlName, Collectors.toUnmodifiableList()));

  private Builtins() {}

  /** Returns the overloads of a name. Of those that a call could mean, the first is meant. */
  public static List<Builtin> named(String name) {
    return BY_NAME.getOrDefault(name, List.of());
  }

  /** Lists, always in one order, functions among which is any of a name and a first parameter. */
  public static List<Builtin> allThatMayBe(String name, DataType first) {
    return Stream.of(
            named(name),
            IntervalParts.ALL,
            List.of(
                IntervalParts.ASSEMBLED,
                ROUNDED_PRODUCT,
                SATURATED,
                extreme(true, first),
                extreme(false, first),
                nullIf(first)))
        .flatMap(List::stream)
        .toList();
  }

  /** Returns the {@linkplain Builtin#field field} that a word such as {@code Days} stands for. */
  public static String fieldNamed(String word) {
    return IntervalText.unitNamed(word.toLowerCase(Locale.ROOT));
  }

  /** Returns GREATEST or LEAST for one type. It takes any number of arguments and skips NULLs. */
  public static Builtin extreme(boolean greatest, DataType type) {
    Builtin.OnValues body = greatest ? Builtins::greatest : Builtins::least;
    return Builtin.onValues(greatest ? "greatest" : "least", type, body, type).takingNulls();
  }

  /** Returns NULLIF for one type. */
  public static Builtin nullIf(DataType type) {
    return Builtin.onValues("nullif", type, Builtins::unlessEqual, type, type).takingNulls();
  }

  private static BigDecimal saturated(Arguments arguments) {
    DataType type = arguments.resultType();
    BigDecimal beyond = BigDecimal.TEN.pow(type.precision() - type.scale());
    return arguments.decimal(0).min(beyond).max(beyond.negate()).setScale(type.scale());
  }

  private static @Nullable Object unlessEqual(Arguments arguments) {
    Object value = arguments.values().getFirst();
    Object other = arguments.values().getLast();
    return value != null && other != null && Values.compare(value, other) == 0 ? null : value;
  }

  private static @Nullable Object greatest(Arguments arguments) {
    return arguments.known(0).max(Values::compare).orElse(null);
  }

  private static @Nullable Object least(Arguments arguments) {
    return arguments.known(0).min(Values::compare).orElse(null);
  }
}
