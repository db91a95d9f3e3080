package dev.iguazu.algebra.scalar;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named function that gives the same value whenever it is given the same arguments. */
public interface ScalarFunction {
  String sqlName();

  /** Whether the result is NULL whenever any argument is. */
  boolean isStrict();

  /** Computes the result from boxed arguments. A strict function is never given a NULL. */
  @Nullable Object apply(Call call, List<@Nullable Object> arguments);
}
