package dev.iguazu.xforms.window;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Stacks windows so that those that can share a sort are adjacent, with the longest order lowest.
 *
 * <pre>Window(a b, Window(c, Window(a, x)))  =>  Window(c, Window(a, Window(a b, x)))</pre>
 *
 * Listed as in a dictionary, an order comes right before those that extend it. A window neither
 * adds nor drops rows, so two may swap unless one reads the other, as a running sum of ranks does.
 */
public final class OrderWindows implements Rewrite<Window> {
  // Later columns first, so that unrelated windows tend to stay as the query listed them.
  private static final Comparator<SortKey> BY_KEY =
      Comparator.<SortKey>comparingLong(key -> key.column().id())
          .reversed()
          .thenComparing(SortKey::descending)
          .thenComparing(SortKey::nullsFirst);

  private static final Comparator<Window> FROM_THE_TOP =
      Comparator.comparing(OrderWindows::sortKeys, (a, b) -> Arrays.compare(a, b, BY_KEY))
          .thenComparingInt(window -> window.partition().size());

  private static final Pattern<Window> PATTERN = Pattern.of(Window.class, Pattern.of(Window.class));

  @Override
  public String description() {
    return "Stacks windows so that those that can share a sort are adjacent";
  }

  @Override
  public Pattern<Window> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Window outer) {
    Window inner = (Window) outer.input();
    return FROM_THE_TOP.compare(outer, inner) > 0 && !outer.reads(inner);
  }

  /** Sorts all the windows down to the first that one above it reads. */
  @Override
  public Relation transform(Window outer) {
    List<Window> stack = new ArrayList<>();
    Set<Column> read = new HashSet<>();
    Relation rows = outer;
    while (rows instanceof Window window
        && window.calls().stream().map(WindowCall::column).noneMatch(read::contains)) {
      stack.add(window);
      read.addAll(ColumnSet.readBy(window.scalars()));
      rows = window.input();
    }
    stack.sort(FROM_THE_TOP);
    for (Window window : stack.reversed()) {
      rows = window.withInputs(List.of(rows));
    }
    return rows;
  }

  private static SortKey[] sortKeys(Window window) {
    return Stream.concat(
            ColumnSet.of(window.partition()).stream().map(SortKey::ascending),
            window.ordering().keys().stream())
        .toArray(SortKey[]::new);
  }
}
