package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Aggregates each branch of a union, and then their results.
 *
 * <pre>Aggregate(k, UnionAll(a, b))  =>  Final(k, UnionAll(Partial(k, a), Partial(k, b)))</pre>
 *
 * The branches partition each group. {@code COUNT(DISTINCT v)} would count a value once for each
 * branch that has it.
 */
public final class PushAggregateBelowUnion implements Exploration<Aggregate> {
  private static final Pattern<Aggregate> PATTERN = Pattern.of(Aggregate.class);

  @Override
  public String description() {
    return "Aggregates each branch of a UNION ALL before combining them";
  }

  @Override
  public boolean changesJoins() {
    return true;
  }

  @Override
  public Pattern<Aggregate> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Aggregate aggregate) {
    return aggregate.input() instanceof Placeholder input
        && input.definition() instanceof UnionAll union
        && Lists.all(aggregate.calls(), TwoStages::splits)
        && Lists.any(
            union.branches(),
            b -> EarlyGrouping.mayPay(b.relation(), union.inBranch(b, aggregate.keys())));
  }

  @Override
  public Relation transform(Aggregate aggregate) {
    UnionAll union = (UnionAll) ((Placeholder) aggregate.input()).definition();
    TwoStages stages = new TwoStages(aggregate, call -> false);
    List<AggregateCall> calls = stages.partialCalls();
    List<Column> results = Lists.map(calls, AggregateCall::column);
    List<Branch> branches = new ArrayList<>();
    for (Branch branch : union.branches()) {
      Map<Column, Column> sources = union.sourcesIn(branch);
      List<Column> keys = union.inBranch(branch, aggregate.keys());
      Relation partial =
          new Aggregate(branch.relation(), keys.stream().distinct().toList(), calls)
              .mapScalars(argument -> argument.substitute(sources));
      branches.add(new Branch(partial, Lists.concatenate(keys, results)));
    }
    return stages.finish(new UnionAll(branches, Lists.concatenate(aggregate.keys(), results)));
  }
}
