package dev.iguazu.xforms.filter;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Pattern;
import dev.iguazu.xforms.Rewrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tests a condition that reads one input of an inner join on that input.
 *
 * <pre>Join(p(l) AND q, l, r)  =>  Join(q, Filter(p, l), r)</pre>
 *
 * A condition that reads no column goes to the first input.
 */
public final class PushJoinConditionsDown implements Rewrite<Relation> {
  @Override
  public String description() {
    return "Moves a join's conditions on a single input to that input";
  }

  @Override
  public Pattern<Relation> pattern() {
    return Pattern.ANY;
  }

  @Override
  public Relation transform(Relation operator) {
    return switch (operator) {
      case JoinGraph graph when !graph.conditions().isEmpty() -> pushDown(graph);
      case Join join when !join.conditions().isEmpty() -> pushDown(join);
      default -> operator;
    };
  }

  private static Relation pushDown(Join join) {
    JoinGraph graph = pushDown(JoinGraph.of(join));
    return graph.conditions().size() == join.conditions().size()
        ? join
        : new Join(graph.inputs().getFirst(), graph.inputs().getLast(), graph.conditions());
  }

  private static JoinGraph pushDown(JoinGraph graph) {
    Map<Column, Integer> inputOf = graph.inputOfEachColumn();
    Map<Integer, List<Scalar>> local = new HashMap<>();
    List<Scalar> remaining = new ArrayList<>();
    for (Scalar condition : graph.conditions()) {
      Set<Integer> read = new HashSet<>();
      condition.columns().forEach(column -> read.add(requireNonNull(inputOf.get(column))));
      if (read.size() > 1) {
        remaining.add(condition);
      } else {
        int input = read.isEmpty() ? 0 : read.iterator().next();
        local.computeIfAbsent(input, unused -> new ArrayList<>()).add(condition);
      }
    }
    if (local.isEmpty()) {
      return graph;
    }
    List<Relation> inputs = new ArrayList<>(graph.inputs());
    local.forEach(
        (input, conditions) -> inputs.set(input, new Filter(inputs.get(input), conditions)));
    return graph.withInputs(inputs).withConditions(remaining);
  }
}
