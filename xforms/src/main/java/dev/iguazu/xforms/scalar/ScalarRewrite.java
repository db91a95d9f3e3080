package dev.iguazu.xforms.scalar;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Pattern;
import dev.iguazu.xforms.Rewrite;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A rewrite of expressions, applied to every expression of every operator from the leaves up. */
abstract class ScalarRewrite implements Rewrite<Relation> {
  /** Returns an equal expression, or the very same one. Its operands are rewritten already. */
  abstract Scalar rewrite(Scalar scalar);

  @Override
  public final Pattern<Relation> pattern() {
    return Pattern.ANY;
  }

  @Override
  public final Relation transform(Relation operator) {
    return switch (operator) {
      case Scan scan -> ifChanged(scan, scan.conditions(), this::conditions, scan::withConditions);
      case Filter filter ->
          ifChanged(
              filter,
              filter.conditions(),
              this::conditions,
              all -> Filter.over(filter.input(), all));
      case Join join ->
          ifChanged(
              join,
              join.conditions(),
              this::conditions,
              all -> new Join(join.left(), join.right(), all));
      case JoinGraph graph ->
          ifChanged(graph, graph.conditions(), this::conditions, graph::withConditions);
      case Project project ->
          ifChanged(
              project,
              project.assignments(),
              all -> Lists.mapKeepingIdentity(all, this::assignment),
              all -> new Project(project.input(), all));
      case Aggregate aggregate ->
          ifChanged(
              aggregate,
              aggregate.calls(),
              all -> Lists.mapKeepingIdentity(all, this::call),
              all -> new Aggregate(aggregate.input(), aggregate.keys(), all));
      default -> operator;
    };
  }

  private Scalar deep(Scalar scalar) {
    return scalar instanceof Column || scalar instanceof Literal
        ? scalar
        : rewrite(scalar.mapOperands(this::deep));
  }

  private List<Scalar> conditions(List<Scalar> conditions) {
    List<Scalar> rewritten = Lists.mapKeepingIdentity(conditions, this::deep);
    return Lists.same(rewritten, conditions) ? conditions : And.conjuncts(And.of(rewritten));
  }

  private Assignment assignment(Assignment assignment) {
    return ifChanged(
        assignment, assignment.value(), this::deep, v -> new Assignment(assignment.column(), v));
  }

  private AggregateCall call(AggregateCall call) {
    return ifChanged(
        call,
        call.arguments(),
        all -> Lists.mapKeepingIdentity(all, this::deep),
        all -> new AggregateCall(call.column(), call.kind(), all));
  }

  private static <W, P> W ifChanged(
      W whole, P part, UnaryOperator<P> rewrite, Function<P, W> rebuild) {
    P rewritten = rewrite.apply(part);
    return Lists.same(rewritten, part) ? whole : rebuild.apply(rewritten);
  }
}
