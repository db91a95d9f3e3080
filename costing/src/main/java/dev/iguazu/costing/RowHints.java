package dev.iguazu.costing;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.algebra.join.InputAliases;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.statistics.Estimate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Applies a query's hints on rows, and remembers which have had an effect. Thread-safe. */
public final class RowHints {
  public static final RowHints NONE = new RowHints(List.of());

  private final List<Hint.Rows> smallestFirst;
  private final Set<Hint> applied = ConcurrentHashMap.newKeySet();

  private RowHints(List<Hint.Rows> smallestFirst) {
    this.smallestFirst = smallestFirst;
  }

  public static RowHints among(List<Hint> hints) {
    return hints.isEmpty()
        ? NONE
        : new RowHints(
            hints.stream()
                .filter(Hint.Rows.class::isInstance)
                .map(Hint.Rows.class::cast)
                .sorted(Comparator.comparingInt(hint -> hint.aliases().size()))
                .toList());
  }

  public Set<Hint> applied() {
    return Set.copyOf(applied);
  }

  double rowsOfScan(String alias, double estimate) {
    double rows = estimate;
    for (Hint.Rows hint : smallestFirst) {
      if (hint.aliases().equals(List.of(InputAliases.fold(alias)))) {
        rows = apply(hint, rows);
      }
    }
    return rows;
  }

  /** Makes each hint a factor, so that the larger joins change with it. */
  JoinEstimator estimatorOf(
      List<Estimate> inputs, Function<List<JoinFactor>, JoinEstimator> withFactors) {
    JoinEstimator estimator = withFactors.apply(List.of());
    if (smallestFirst.isEmpty()) {
      return estimator;
    }
    InputAliases aliases = new InputAliases(Lists.map(inputs, Estimate::aliases));
    List<JoinFactor> factors = new ArrayList<>();
    for (Hint.Rows hint : smallestFirst) {
      RelationSet set = aliases.exactly(hint.aliases());
      if (set != null && set.size() > 1) {
        RunningJoin join = estimator.newRunningJoin();
        double estimate = join.rowsOf(set);
        factors.add(
            new JoinFactor.Share(
                set.toArray(), Logarithms.of(apply(hint, estimate)) - join.logarithm()));
        estimator = withFactors.apply(factors);
      }
    }
    return estimator;
  }

  private double apply(Hint.Rows hint, double estimate) {
    applied.add(hint);
    return Estimator.plausible(hint.correct(estimate));
  }
}
