package dev.iguazu.stress.data;

import dev.iguazu.algebra.type.DataType;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** A column, and how to get its value from a row of type {@code R}. */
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

  /** The only kind with NULLs. Its {@code values} are not asked about the rows that have one. */
  record WithNulls<R>(GeneratedColumn<R> values, Predicate<R> isNull)
      implements GeneratedColumn<R> {
    @Override
    public String name() {
      return values.name();
    }

    @Override
    public DataType type() {
      return values.type();
    }
  }
}
