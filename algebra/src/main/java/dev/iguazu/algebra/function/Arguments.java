package dev.iguazu.algebra.function;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The boxed arguments of one call, and the type that its result must have. */
record Arguments(List<@Nullable Object> values, DataType resultType) {
  Object get(int index) {
    return requireNonNull(values.get(index));
  }

  String text(int index) {
    return (String) get(index);
  }

  long integer(int index) {
    return (Long) get(index);
  }

  double real(int index) {
    return (Double) get(index);
  }

  BigDecimal decimal(int index) {
    return (BigDecimal) get(index);
  }

  LocalDateTime timestamp(int index) {
    return (LocalDateTime) get(index);
  }

  Interval interval(int index) {
    return (Interval) get(index);
  }

  /** Returns the arguments that are not NULL, from an index on. */
  Stream<Object> known(int from) {
    return IntStream.range(from, values.size())
        .filter(i -> values.get(i) != null)
        .mapToObj(this::get);
  }
}
