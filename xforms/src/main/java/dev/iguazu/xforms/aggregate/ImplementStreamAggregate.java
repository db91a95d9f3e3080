package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Groups a sorted input. Any order of the keys brings equal ones together, so it asks for the one
 * that also gives the required order. Once all keys are in that order, no two groups tie, and
 * whatever further columns are required come for free.
 */
public final class ImplementStreamAggregate implements Implementation<Aggregate> {
  private static final Pattern<Aggregate> PATTERN = Pattern.of(Aggregate.class);

  @Override
  public String description() {
    return "Groups rows that arrive sorted on the keys";
  }

  @Override
  public Pattern<Aggregate> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(Aggregate aggregate) {
    PhysicalOperator stream =
        new PhysicalOperator.StreamAggregate(aggregate.keys(), aggregate.calls());
    return required -> {
      Ordering ofInput = inputOrder(aggregate.keys(), required);
      return ofInput == null
          ? null
          : new PhysicalExpression.Candidate(stream, Goal.of(aggregate.input(), ofInput));
    };
  }

  private static @Nullable Ordering inputOrder(List<Column> keys, Ordering required) {
    Set<Column> unplaced = new LinkedHashSet<>(keys);
    List<SortKey> order = new ArrayList<>();
    for (SortKey key : required.keys()) {
      if (unplaced.remove(key.column())) {
        order.add(key);
      } else if (!unplaced.isEmpty()) {
        return null;
      }
    }
    unplaced.forEach(column -> order.add(SortKey.ascending(column)));
    return new Ordering(order);
  }
}
