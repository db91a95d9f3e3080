package dev.iguazu.costing;

import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.costing.model.RowEstimator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The row counts of one graph's joins that users give, as figures or through an estimator. */
final class GivenJoinRows {
  private final JoinGraph graph;
  private final Map<RelationSet, Double> counts;
  private final @Nullable RowEstimator estimator;

  GivenJoinRows(
      JoinGraph graph, Map<RelationSet, Double> counts, @Nullable RowEstimator estimator) {
    this.graph = graph;
    this.counts = counts;
    this.estimator = estimator;
  }

  boolean isEmpty() {
    return counts.isEmpty() && estimator == null;
  }

  double rowsOr(RelationSet set, double estimate) {
    Double count = counts.get(set);
    RowEstimator asked = estimator;
    if (count != null || asked == null || set.size() < 2) {
      return count == null ? estimate : count;
    }
    List<Relation> joined = new ArrayList<>(set.size());
    for (int relation : set.toArray()) {
      Relation input = graph.inputs().get(relation);
      joined.add(input instanceof Placeholder group ? group.definition() : input);
    }
    return Estimator.ask(asked, "rowsOfJoin", () -> asked.rowsOfJoin(joined, graph, estimate));
  }
}
