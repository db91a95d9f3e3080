package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Pattern;
import java.util.List;
import java.util.stream.Stream;

/**
 * Removes the duplicates that DISTINCT calls ignore by grouping on their argument first.
 *
 * <pre>
 * Aggregate((k), COUNT(DISTINCT a), MIN(b), x)
 *   =>  Aggregate((k), COUNT(a), MIN(m), Aggregate((k, a), MIN(b) AS m, x))
 * </pre>
 *
 * The calls must share the argument: grouping by both of {@code COUNT(DISTINCT a), COUNT(DISTINCT
 * b)} leaves each a once for each b.
 */
public final class SplitDistinctAggregate implements Exploration<Aggregate> {
  private static final Pattern<Aggregate> PATTERN = Pattern.of(Aggregate.class);

  @Override
  public String description() {
    return "Groups by the argument of DISTINCT aggregates first";
  }

  @Override
  public Pattern<Aggregate> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Aggregate aggregate) {
    return distinctArguments(aggregate).size() == 1
        && Lists.all(
            aggregate.calls(),
            call ->
                call.distinct()
                    ? call.kind() != AggregateCall.Kind.STRING_AGG
                    : TwoStages.splits(call));
  }

  @Override
  public Relation transform(Aggregate aggregate) {
    Scalar argument = distinctArguments(aggregate).getFirst();
    Relation input = aggregate.input();
    Column value;
    if (argument instanceof Column column) {
      value = column;
    } else {
      value = aggregate.calls().getFirst().column().deriveNamed("argument", argument.type());
      input = Project.adding(input, List.of(new Assignment(value, argument)));
    }
    List<AggregateCall> calls =
        Lists.map(
            aggregate.calls(), call -> call.distinct() ? call.withArguments(List.of(value)) : call);
    TwoStages stages =
        new TwoStages(new Aggregate(input, aggregate.keys(), calls), AggregateCall::distinct);
    List<Column> keys =
        Stream.concat(aggregate.keys().stream(), Stream.of(value)).distinct().toList();
    return stages.finish(new Aggregate(input, keys, stages.partialCalls()));
  }

  private static List<Scalar> distinctArguments(Aggregate aggregate) {
    return aggregate.calls().stream()
        .filter(AggregateCall::distinct)
        .map(call -> call.arguments().getFirst())
        .distinct()
        .toList();
  }
}
