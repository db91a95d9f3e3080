package dev.iguazu.xforms.filter;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Tests a condition that reads one input of a join on that input.
 *
 * <pre>
 * Filter(p(l), LeftJoin(l, r))  =>  LeftJoin(Filter(p, l), r)
 * LeftJoin(q(r), l, r)          =>  LeftJoin(l, Filter(q, r))
 * </pre>
 *
 * Not the other way round: WHERE on a padded side must see the padding, and ON cannot remove a
 * preserved row. Both sides of a full join are both. A condition that reads no column goes to the
 * first input that may take it.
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
      case JoinGraph graph when !graph.isFullJoin() -> pushDown(graph);
      case Join join when join.isInner() -> pushDown(join);
      default -> operator;
    };
  }

  private static Relation pushDown(Join join) {
    JoinGraph graph = pushDown(JoinGraph.of(join));
    return graph.conditions().size() == join.conditions().size()
        ? join
        : join.withInputs(graph.inputs()).withConditions(graph.conditions());
  }

  private static JoinGraph pushDown(JoinGraph graph) {
    if (graph.conditions().isEmpty() && graph.attachments().isEmpty()) {
      return graph;
    }
    Map<Column, Integer> inputOf = graph.inputOfEachColumn();
    Map<Integer, List<Scalar>> local = new HashMap<>();
    List<Scalar> remaining =
        move(graph.conditions(), inputOf, 0, input -> graph.attachmentOf(input) == null, local);
    List<Attachment> attachments = new ArrayList<>();
    for (Attachment each : graph.attachments()) {
      // A semi join keeps only rows with a match, so its conditions filter its left side too.
      IntPredicate mayTake =
          input ->
              input == each.input()
                  || (each.kind() == JoinKind.SEMI && graph.attachmentOf(input) == null);
      attachments.add(
          each.withConditions(move(each.conditions(), inputOf, each.input(), mayTake, local)));
    }
    if (local.isEmpty()) {
      return graph;
    }
    List<Relation> inputs = new ArrayList<>(graph.inputs());
    local.forEach(
        (input, conditions) -> inputs.set(input, new Filter(inputs.get(input), conditions)));
    return graph.withInputs(inputs).withConditions(remaining).withAttachments(attachments);
  }

  /** Hands conditions to the single inputs that may take them, and returns the others. */
  private static List<Scalar> move(
      List<Scalar> conditions,
      Map<Column, Integer> inputOf,
      int ifConstant,
      IntPredicate mayTake,
      Map<Integer, List<Scalar>> local) {
    List<Scalar> remaining = new ArrayList<>();
    for (Scalar condition : conditions) {
      Set<Integer> read = new HashSet<>();
      condition.columns().forEach(column -> read.add(requireNonNull(inputOf.get(column))));
      int input = read.isEmpty() ? ifConstant : read.iterator().next();
      if (read.size() <= 1 && mayTake.test(input)) {
        local.computeIfAbsent(input, unused -> new ArrayList<>()).add(condition);
      } else {
        remaining.add(condition);
      }
    }
    return remaining;
  }
}
