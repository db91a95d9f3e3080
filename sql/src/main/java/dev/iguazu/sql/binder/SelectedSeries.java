package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@code generate_series} in one select list. They advance together, so a row is
 * repeated as often as the longest needs, and the shorter ones end in NULLs.
 */
final class SelectedSeries {
  private final Binding binding;
  private final List<SeriesCall> calls = new ArrayList<>();
  private @Nullable Column number;

  SelectedSeries(Binding binding) {
    this.binding = binding;
  }

  Scalar add(SeriesCall call) {
    if (number == null) {
      number = binding.computedColumn("position", DataType.BIGINT);
    }
    calls.add(call);
    return call.elementAt(number);
  }

  boolean isReadBy(Scalar scalar) {
    return number != null && scalar.columns().contains(number);
  }

  /**
   * Returns what repeats the rows, with the arguments restated over the groups if there are any.
   */
  UnaryOperator<Relation> restated(BiFunction<Scalar, Position, Scalar> restate) {
    Column counter = number;
    if (counter == null) {
      return UnaryOperator.identity();
    }
    List<Scalar> lengths = Lists.map(calls, call -> restate.apply(call.length(), call.position()));
    Scalar longest = new Call(Builtins.extreme(true, DataType.BIGINT), lengths, DataType.BIGINT);
    return rows -> SeriesCall.numbering(rows, counter, longest);
  }
}
