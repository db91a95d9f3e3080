package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.xforms.derive.Dependencies;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Stops grouping by a key that the other keys determine.
 *
 * <pre>Aggregate((id, name), x)  =>  Aggregate((id), ANY_VALUE(name), x)   if id determines name
 * </pre>
 *
 * The groups stay the same. A UNIQUE column that may be NULL determines nothing, as its NULLs fall
 * in one group. The last key always stays, or an empty input would give a row.
 */
public final class ReduceGroupingKeys implements Rewrite<Aggregate> {
  private static final Pattern<Aggregate> PATTERN = Pattern.of(Aggregate.class);

  /** Each key costs a derivation over all the others. */
  private static final int MOST_KEYS = 64;

  @Override
  public String description() {
    return "Drops the grouping keys that other keys determine";
  }

  @Override
  public boolean waitsForInputs() {
    return true;
  }

  @Override
  public Pattern<Aggregate> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Aggregate aggregate) {
    return aggregate.keys().size() > 1 && aggregate.keys().size() <= MOST_KEYS;
  }

  @Override
  public Relation transform(Aggregate aggregate) {
    ColumnSet kept = ColumnSet.of(aggregate.keys());
    List<AggregateCall> carried = new ArrayList<>();
    for (Column key : aggregate.keys().reversed()) {
      ColumnSet others = kept.minus(Set.of(key));
      if (kept.contains(key)
          && !others.isEmpty()
          && Dependencies.determinedBy(others, aggregate.input()).contains(key)) {
        kept = others;
        carried.addFirst(new AggregateCall(key, AggregateCall.Kind.ANY_VALUE, List.of(key)));
      }
    }
    return carried.isEmpty()
        ? aggregate
        : new Aggregate(
            aggregate.input(),
            aggregate.keys().stream().filter(kept::contains).toList(),
            Lists.concatenate(carried, aggregate.calls()));
  }
}
