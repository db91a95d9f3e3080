package dev.iguazu.xforms.reduce;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Fallibility;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.xforms.aggregate.TwoStages;
import dev.iguazu.xforms.reduce.JoinRegion.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate's calls, split into measures that start at the inputs of its joins, and a last
 * stage.
 */
final class SplitCalls {
  final List<Column> keys;
  final TwoStages.Finish finish;
  final boolean countsRepeats;

  /** Those that wait for the last stage, as they read several inputs or none, or may fail. */
  final List<Measure> last = new ArrayList<>();

  /** The columns that the last stage reads as they are. */
  final ColumnSet carried;

  private final Map<Input, List<Measure>> byInput = new HashMap<>();

  SplitCalls(List<Column> keys, List<AggregateCall> calls, JoinRegion region) {
    TwoStages stages = new TwoStages(keys, calls, call -> false);
    List<Measure> all = Lists.map(stages.partialCalls(), Measure::of);
    this.keys = keys;
    this.finish = stages.finish();
    this.countsRepeats = Lists.any(all, Measure::countsRepeats);
    for (Measure measure : all) {
      ColumnSet read = measure.value().columns();
      Input holder =
          read.isEmpty() || !Fallibility.neverFails(measure.value())
              ? null
              : holderOf(read, region);
      (holder == null ? last : byInput.computeIfAbsent(holder, unused -> new ArrayList<>()))
          .add(measure);
    }
    this.carried =
        ColumnSet.readBy(Lists.concatenate(region.conditions, Lists.map(last, Measure::value)))
            .union(keys);
  }

  private static @Nullable Input holderOf(ColumnSet columns, JoinRegion region) {
    return region.inputs.stream()
        .filter(input -> input.plan().columns().containsAll(columns))
        .findFirst()
        .orElse(null);
  }

  List<Measure> of(Input input) {
    return byInput.getOrDefault(input, List.of());
  }

  boolean carriesFrom(Input input) {
    return Lists.any(carried, input.plan().columns()::contains);
  }
}
