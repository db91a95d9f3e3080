package dev.iguazu.xforms.window;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Slides over a sorted input, and keeps its order. Any order of the partition's columns will do,
 * and further keys after the window's own do no harm. So it asks for an order that also serves
 * whoever is above, and windows with compatible orders share one sort.
 */
public final class ImplementWindow implements Implementation<Window> {
  private static final Pattern<Window> PATTERN = Pattern.of(Window.class);

  @Override
  public String description() {
    return "Computes window functions over sorted rows, sharing the sort with the operators above";
  }

  @Override
  public Pattern<Window> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(Window window) {
    PhysicalOperator slide =
        new PhysicalOperator.SlideWindow(window.partition(), window.ordering(), window.calls());
    return required -> {
      Ordering ofInput = inputOrder(window, required);
      return ofInput.satisfies(required) && window.input().columns().containsAll(ofInput.columns())
          ? new PhysicalExpression.Candidate(slide, Goal.of(window.input(), ofInput))
          : null;
    };
  }

  private static Ordering inputOrder(Window window, Ordering required) {
    Set<Column> unplaced = new LinkedHashSet<>(window.partition());
    Map<Column, SortKey> order = new LinkedHashMap<>();
    for (SortKey key : required.keys()) {
      if (!unplaced.remove(key.column())) {
        break;
      }
      order.put(key.column(), key);
    }
    unplaced.forEach(column -> order.put(column, SortKey.ascending(column)));
    Lists.concatenate(window.ordering().keys(), required.keys())
        .forEach(key -> order.putIfAbsent(key.column(), key));
    return new Ordering(List.copyOf(order.values()));
  }
}
