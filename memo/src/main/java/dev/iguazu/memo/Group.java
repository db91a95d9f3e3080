package dev.iguazu.memo;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.memo.goal.PhysicalExpression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Expressions that give the same rows, and the cheapest plan for each order required of them.
 *
 * <p>Lock-free, for any thread. Its columns and estimate derive from its first expression, which is
 * its key, so they do not depend on what arrives later. Groups never merge.
 */
public final class Group implements Placeholder {
  /** An algorithm, and the rules that led to it. */
  public record Implemented(PhysicalExpression algorithm, List<String> madeBy) {}

  private final ColumnSet columns;
  private final Estimate estimate;
  private final RuleClaims claims;
  private final GrowingSet<Expression> expressions = new GrowingSet<>();
  private final GrowingSet<Implemented> implementations = new GrowingSet<>();
  private final InternTable<Ordering, AtomicReference<PlanNode>> winners = new InternTable<>();

  Group(Expression first, Estimate estimate, int ruleCount) {
    this.columns = first.operator().columns();
    this.estimate = estimate;
    this.claims = new RuleClaims(ruleCount);
    expressions.add(first);
  }

  /** Returns the inputs of an operator that is in the memo. */
  static List<Group> inputsOf(Relation operator) {
    List<Relation> inputs = operator.inputs();
    List<Group> groups = new ArrayList<>(inputs.size());
    inputs.forEach(input -> groups.add((Group) input));
    return groups;
  }

  @Override
  public ColumnSet columns() {
    return columns;
  }

  @Override
  public Relation definition() {
    return expressions().getFirst().operator();
  }

  public Estimate estimate() {
    return estimate;
  }

  /** Returns the claims of the rules that see the whole group. */
  public RuleClaims claims() {
    return claims;
  }

  /** Returns the logical expressions so far. A later call returns the same ones first. */
  public List<Expression> expressions() {
    return expressions.snapshot();
  }

  boolean add(Expression expression) {
    return expressions.add(expression);
  }

  public List<Implemented> implementations() {
    return implementations.snapshot();
  }

  public void addImplementation(Implemented implementation) {
    implementations.add(implementation);
  }

  /** Returns the winner of each order that has one. */
  public Map<Ordering, PlanNode> winners() {
    Map<Ordering, PlanNode> all = new HashMap<>();
    winners.forEach((order, winner) -> all.put(order, requireNonNull(winner.get())));
    return all;
  }

  /** Returns the cheapest plan offered so far for an order. */
  public @Nullable PlanNode winner(Ordering required) {
    AtomicReference<PlanNode> winner = winners.get(required);
    return winner == null ? null : winner.get();
  }

  /**
   * Makes a plan the winner if it is strictly cheaper. One CAS publishes plan and cost together.
   */
  public void offer(Ordering required, PlanNode plan) {
    winners
        .intern(required, unused -> new AtomicReference<>(plan))
        .updateAndGet(winner -> plan.cost() < winner.cost() ? plan : winner);
  }
}
