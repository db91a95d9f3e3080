package dev.iguazu.stress.data;

import dev.iguazu.algebra.type.DataType;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A column without NULLs, and how to get its value from a row of type {@code R}. */
sealed interface GeneratedColumn<R> {
  String name();

  DataType type();

  /** Integers, decimals as their unscaled value, or dates as days since 1970. */
  record Numbers<R>(String name, DataType type, ToLongFunction<R> value)
      implements GeneratedColumn<R> {}

  record Texts<R>(String name, Function<R, String> value) implements GeneratedColumn<R> {
    @Override
    public DataType type() {
      return DataType.TEXT;
    }
  }
}
