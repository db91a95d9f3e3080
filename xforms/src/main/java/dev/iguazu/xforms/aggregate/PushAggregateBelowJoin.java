package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Fallibility;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.AggregateCall.Kind;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.costing.Estimator;
import dev.iguazu.memo.Group;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Pattern;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates a part of a join before joining it (eager aggregation).
 *
 * <pre>Aggregate(k, Join(a.j = b.j, a, b))  =>  Final(k, Join(a.j = b.j, Partial(a.j, a), b))</pre>
 *
 * The partial stage groups by all that the join and the keys read of a, so the rows that it merges
 * would have met the same partners. That input must not be padded: {@code COUNT(*)} over {@code b
 * LEFT JOIN a} counts a row that has no partial result. Nor may an argument be able to fail, as in
 * {@code SUM(1 / a.x)}, for it is now computed on rows that the join drops.
 *
 * <p>The part is one input, or the connected inputs that the counts and sums read. Each alternative
 * costs a join search, so only the part that is expected to lose the most rows is offered.
 */
public final class PushAggregateBelowJoin implements Exploration<Aggregate> {
  private static final Pattern<Aggregate> PATTERN = Pattern.of(Aggregate.class);

  /** Each input is tried, and the join is searched once more. */
  private static final int MOST_INPUTS = 64;

  /** A part is not worth a search if another input has this many times the rows that it affects. */
  private static final double NEGLIGIBLE = 8;

  @Override
  public String description() {
    return "Aggregates the inputs of a join that the aggregates read, before joining the rest";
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
    return !aggregate.keys().isEmpty()
        && aggregate.input() instanceof Placeholder input
        && input.definition() instanceof JoinGraph graph
        && !graph.isFullJoin()
        && graph.inputs().size() <= MOST_INPUTS
        && Lists.all(aggregate.calls(), TwoStages::splits)
        // This rule's own results have one, and each further round would cost a join search.
        && innerInputs(graph).stream().map(graph.inputs()::get).noneMatch(EarlyGrouping::isGrouped);
  }

  @Override
  public Relation transform(Aggregate aggregate) {
    JoinGraph graph = (JoinGraph) ((Placeholder) aggregate.input()).definition();
    return parts(aggregate, graph).stream()
        .map(part -> Candidate.of(aggregate, part))
        .filter(Objects::nonNull)
        .max(Comparator.comparingDouble(Candidate::rowsSaved))
        .map(Candidate::tree)
        .orElse(aggregate);
  }

  /** Returns the inputs that the counts and sums read, or if they read none, each input alone. */
  private static List<JoinPart> parts(Aggregate aggregate, JoinGraph graph) {
    ColumnSet read =
        argumentsOf(
            aggregate.calls().stream().filter(PushAggregateBelowJoin::countsRepeats).toList());
    List<Integer> inner = innerInputs(graph);
    if (read.isEmpty()) {
      return Lists.map(inner, input -> JoinPart.of(graph, List.of(input)));
    }
    List<Integer> holders =
        inner.stream()
            .filter(input -> !read.intersection(graph.inputs().get(input).columns()).isEmpty())
            .toList();
    if (holders.isEmpty() || holders.size() == graph.inputs().size()) {
      return List.of();
    }
    JoinPart part = JoinPart.of(graph, holders);
    return part.isConnected() ? List.of(part) : List.of();
  }

  private static List<Integer> innerInputs(JoinGraph graph) {
    return IntStream.range(0, graph.inputs().size())
        .filter(position -> graph.attachmentOf(position) == null)
        .boxed()
        .toList();
  }

  private static boolean countsRepeats(AggregateCall call) {
    return call.kind() == Kind.COUNT || call.kind() == Kind.SUM || call.kind() == Kind.AVG;
  }

  private static ColumnSet argumentsOf(List<AggregateCall> calls) {
    return ColumnSet.readBy(AggregateCall.argumentsOf(calls));
  }

  /** A part that can be grouped early, and is expected to shrink by it. */
  private record Candidate(TwoStages stages, JoinPart part, Aggregate partial, double rowsSaved) {
    static @Nullable Candidate of(Aggregate whole, JoinPart part) {
      // A call that reads only the rest, and does not care how often it sees a value, can wait.
      TwoStages stages =
          new TwoStages(
              whole,
              call ->
                  !countsRepeats(call)
                      && argumentsOf(List.of(call)).intersection(part.columns()).isEmpty());
      List<AggregateCall> calls = stages.partialCalls();
      ColumnSet arguments = argumentsOf(calls);
      ColumnSet keys = part.readByRest().union(whole.keys()).intersection(part.columns());
      // Grouping merges 0 with -0 and a day with 24 hours, which a condition could tell apart.
      if (keys.isEmpty()
          || !part.columns().containsAll(arguments)
          || !Lists.all(keys, key -> key.type().equalMeansIdentical())
          || !AggregateCall.argumentsOf(calls).stream().allMatch(Fallibility::neverFails)) {
        return null;
      }
      Relation rows = part.joined(keys.union(arguments));
      Estimate estimate =
          rows instanceof JoinGraph graph
              ? Estimator.ofJoin(graph, Lists.map(graph.inputs(), Candidate::estimateOf))
              : estimateOf(rows);
      if (!EarlyGrouping.halves(estimate, keys) || isNegligible(estimate, whole, part.graph())) {
        return null;
      }
      return new Candidate(
          stages,
          part,
          new Aggregate(rows, List.copyOf(keys), calls),
          estimate.rows() - Estimator.combinations(estimate, keys));
    }

    /** Whether most of the work is reading another input, which no grouping here would spare. */
    private static boolean isNegligible(Estimate part, Aggregate whole, JoinGraph graph) {
      double affected = Math.max(part.rows(), estimateOf(whole.input()).rows());
      return innerInputs(graph).stream()
          .anyMatch(input -> estimateOf(graph.inputs().get(input)).rows() > NEGLIGIBLE * affected);
    }

    private static Estimate estimateOf(Relation group) {
      return ((Group) group).estimate();
    }

    Relation tree() {
      ColumnSet ofRest = argumentsOf(stages.calls()).union(stages.keys()).minus(part.columns());
      ColumnSet results = partial.columns().minus(ColumnSet.of(partial.keys()));
      return stages.finish(part.rest(partial, ofRest.union(stages.keys()).union(results)));
    }
  }
}
