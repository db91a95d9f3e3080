package dev.iguazu.algebra.function;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.Versioned;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.ScalarFunction;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One overload of a scalar function that a user adds to a schema. It must give the same value
 * whenever it is given the same arguments, which are converted to the types of its parameters.
 *
 * @param body lets the planner compute it on constants and samples; null if only the engine can
 */
public record UserFunction(
    String sqlName,
    List<DataType> parameters,
    DataType result,
    boolean isStrict,
    @Nullable Function<List<@Nullable Object>, @Nullable Object> body,
    @Nullable String version)
    implements ScalarFunction, Versioned {
  public UserFunction {
    sqlName = sqlName.toLowerCase(Locale.ROOT);
    parameters = List.copyOf(parameters);
  }

  /** Declares a function that is NULL if any argument is, and that the planner never computes. */
  public static UserFunction of(String name, DataType result, DataType... parameters) {
    return new UserFunction(name, List.of(parameters), result, true, null, "");
  }

  /** Says that it may have a value although an argument is NULL. */
  public UserFunction takingNulls() {
    return new UserFunction(sqlName, parameters, result, false, body, version);
  }

  /**
   * Gives it a body on {@linkplain TypeKind#valueClass boxed values}. A call on which that throws
   * is left in the plan.
   *
   * @param version as for any {@link Versioned} code
   */
  public UserFunction computedBy(
      Function<List<@Nullable Object>, @Nullable Object> body, @Nullable String version) {
    return new UserFunction(sqlName, parameters, result, isStrict, body, version);
  }

  @Override
  public @Nullable Object apply(Call call, List<@Nullable Object> arguments) {
    if (body == null) {
      throw new EvaluationException("the function " + sqlName + " has no body");
    }
    Object value;
    try {
      value = body.apply(arguments);
    } catch (RuntimeException failure) {
      throw new EvaluationException("the function " + sqlName + " failed: " + failure);
    }
    Class<?> expected = result.kind().valueClass();
    if (value != null && !expected.isInstance(value)) {
      throw PlanningException.fault(
          "the function %s gave a %s, but %s is a %s"
              .formatted(sqlName, value.getClass().getName(), result, expected.getName()));
    }
    return value instanceof BigDecimal decimal ? Decimals.fit(decimal, result) : value;
  }
}
