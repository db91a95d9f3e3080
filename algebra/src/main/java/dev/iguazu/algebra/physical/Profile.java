package dev.iguazu.algebra.physical;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Set;

/** What each operator of a plan did when it was run. */
public final class Profile {
  /**
   * The rows that an operator gave, and its own share of the time.
   *
   * @param isWhole whether it ran exactly once and to its end, so that its rows are what was
   *     estimated
   */
  public record Actual(long rows, Duration time, boolean isWhole) {}

  private final PlanNode root;
  private final IdentityHashMap<PlanNode, Actual> actuals;

  public Profile(PlanNode root, IdentityHashMap<PlanNode, Actual> actuals) {
    this.root = root;
    this.actuals = new IdentityHashMap<>(actuals);
  }

  public PlanNode root() {
    return root;
  }

  public Actual of(PlanNode node) {
    return requireNonNull(actuals.get(node));
  }

  /**
   * Returns the factor by which an operator's estimate was off, in either direction; 1 if that is
   * not known.
   */
  public double errorOf(PlanNode node) {
    double ratio = Math.max(1, node.rows()) / Math.max(1, (double) of(node).rows);
    return of(node).isWhole ? Math.max(ratio, 1 / ratio) : 1;
  }

  /** Of operators that are equally wrong it takes the lowest, from which the others have it. */
  public PlanNode worstEstimated() {
    Set<PlanNode> unfinished = unfinishedJoins();
    return root.nodes().reversed().stream()
        .filter(node -> !unfinished.contains(node))
        .max(Comparator.comparingDouble(this::errorOf))
        .orElseThrow();
  }

  /** Returns the joins whose last conditions stand above them, and are part of their estimate. */
  public Set<PlanNode> unfinishedJoins() {
    Set<PlanNode> joins = Collections.newSetFromMap(new IdentityHashMap<>());
    for (PlanNode node : root.nodes()) {
      if (node.operator() instanceof PhysicalOperator.Select
          && node.input().operator() instanceof PhysicalOperator.JoinOperator) {
        joins.add(node.input());
      }
    }
    return joins;
  }

  public Duration time() {
    return actuals.values().stream().map(Actual::time).reduce(Duration.ZERO, Duration::plus);
  }
}
