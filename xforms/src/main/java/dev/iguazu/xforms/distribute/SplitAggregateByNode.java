package dev.iguazu.xforms.distribute;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;

/**
 * Groups the rows of each node first, so that only their groups have to move.
 *
 * <pre>Aggregate(k, x)  =>  FinalAggregate(k, Exchange(PartialAggregate(k, x)))</pre>
 *
 * Calls with DISTINCT or an order have no state that is smaller than their input, and stay whole.
 */
public final class SplitAggregateByNode implements Rule {
  @Override
  public String description() {
    return "Aggregates on each node before rows are moved, and merges the results after";
  }

  @Override
  public Phase phase() {
    return Phase.ENFORCE;
  }

  boolean promise(HashAggregate aggregate) {
    return !Lists.any(
        aggregate.calls(), call -> call.distinct() || call.kind() == AggregateCall.Kind.STRING_AGG);
  }
}
