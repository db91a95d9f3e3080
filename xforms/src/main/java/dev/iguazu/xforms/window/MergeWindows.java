package dev.iguazu.xforms.window;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.List;

/**
 * Computes functions over the same window in one pass.
 *
 * <pre>Window(keys, g, Window(keys, f, x))  =>  Window(keys, f and g, x)   if g does not read f
 * </pre>
 *
 * A window neither adds nor drops rows, so both see the same partitions. A running sum of ranks
 * needs the ranks first.
 */
public final class MergeWindows implements Rewrite<Window> {
  private static final Pattern<Window> PATTERN = Pattern.of(Window.class, Pattern.of(Window.class));

  @Override
  public String description() {
    return "Makes one window of two with the same partition and order";
  }

  @Override
  public Pattern<Window> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Window outer) {
    Window inner = (Window) outer.input();
    return outer.ordering().equals(inner.ordering())
        && ColumnSet.of(outer.partition()).equals(ColumnSet.of(inner.partition()))
        && !outer.reads(inner);
  }

  @Override
  public Relation transform(Window outer) {
    Window inner = (Window) outer.input();
    List<WindowCall> calls = Lists.concatenate(inner.calls(), outer.calls());
    return new Window(inner.input(), inner.partition(), inner.ordering(), calls);
  }
}
