package dev.iguazu.xforms.reduce;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.DisjointSets;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.MergeJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Refiner;
import dev.iguazu.xforms.join.ImplementHashJoin;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adjacent inner joins on keys of a plan, seen as inputs that share variables. */
final class JoinRegion {
  private static final int MOST_INPUTS = 128;

  /** A rival may cost this share of the inputs more, as its worst case is so much better. */
  private static final double INSURANCE = 0.5;

  /**
   * Skew makes many-to-many joins larger than estimated, and leaves a plan that never multiplies
   * rows as it is.
   */
  private static final double SKEW = 4;

  /**
   * An input of the joins.
   *
   * @param keys its column in each of its variables, by the variable's number
   */
  record Input(int number, PlanNode plan, Map<Integer, Column> keys) {
    boolean isUniqueOn(Collection<Column> columns) {
      return Distinctness.holds(plan, columns);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Input input && number == input.number;
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  final PlanNode top;
  final List<Input> inputs = new ArrayList<>();

  /** The conditions that equate no two columns. */
  final List<Scalar> conditions = new ArrayList<>();

  private final List<PlanNode> joins = new ArrayList<>();
  private final List<Comparison> equalities = new ArrayList<>();
  private final Refiner refiner;

  /** For each node, the least of its rows and those of the joins above it. */
  private final IdentityHashMap<PlanNode, Double> leastRows = new IdentityHashMap<>();

  private JoinRegion(PlanNode top, Refiner refiner) {
    this.top = top;
    this.refiner = refiner;
  }

  static boolean isJoin(@Nullable PlanNode node) {
    return node != null
        && (node.operator() instanceof HashJoin || node.operator() instanceof MergeJoin)
        && ((JoinOperator) node.operator()).type().kind() == JoinKind.INNER;
  }

  /** Looks through a sort, which the search puts only where an operator above needs it. */
  static PlanNode unsorted(PlanNode node) {
    return node.operator() instanceof Sort ? node.input() : node;
  }

  static List<PlanNode> sidesOf(PlanNode join) {
    return Lists.map(join.inputs(), JoinRegion::unsorted);
  }

  /**
   * Returns null for a region that is too large, that equates two columns of one input, or that may
   * not be joined again by hashing.
   */
  static @Nullable JoinRegion at(PlanNode top, Refiner refiner) {
    if (!refiner.isEnabled(ImplementHashJoin.class)) {
      return null;
    }
    JoinRegion region = new JoinRegion(top, refiner);
    region.gather(top, top.rows());
    return region.inputs.size() <= MOST_INPUTS && region.findVariables() ? region : null;
  }

  private void gather(PlanNode node, double least) {
    leastRows.put(node, Math.min(least, node.rows()));
    if (!isJoin(node)) {
      inputs.add(new Input(inputs.size(), node, new TreeMap<>()));
      return;
    }
    joins.add(node);
    JoinOperator join = (JoinOperator) node.operator();
    conditions.addAll(join.conditions());
    for (Comparison key : join.keys()) {
      // 0 equals -0, and a column that stands for its variable could show the wrong one.
      if (key.equatesColumns() && key.left().type().equalMeansIdentical()) {
        equalities.add(key);
      } else {
        conditions.add(key);
      }
    }
    sidesOf(node).forEach(input -> gather(input, Math.min(least, node.rows())));
  }

  private boolean findVariables() {
    ColumnSet keys = ColumnSet.readBy(equalities);
    DisjointSets variables = new DisjointSets(keys.size());
    for (Comparison equality : equalities) {
      variables.unite(
          keys.indexOf((Column) equality.left()), keys.indexOf((Column) equality.right()));
    }
    for (Input input : inputs) {
      for (Column key : input.plan.columns().intersection(keys)) {
        if (input.keys.put(variables.find(keys.indexOf(key)), key) != null) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the number of the variable that a column is in, or else -1. */
  int variableOf(Scalar column) {
    return inputs.stream()
        .flatMap(input -> input.keys.entrySet().stream())
        .filter(key -> key.getValue().equals(column))
        .mapToInt(Map.Entry::getKey)
        .findFirst()
        .orElse(-1);
  }

  /** A cycle is closed by a join on two keys. */
  static boolean mayBeCyclic(PlanNode node) {
    return isJoin(node)
        && (((JoinOperator) node.operator()).keys().size() > 1
            || Lists.any(sidesOf(node), JoinRegion::mayBeCyclic));
  }

  /** Whether its other conditions, if any, are of a kind that drops few rows, and so may wait. */
  boolean conditionsCanWait() {
    return Lists.all(
        conditions,
        each ->
            each instanceof Comparison test && test.operator() == Comparison.Operator.NOT_EQUAL);
  }

  /** Puts those conditions above a rule's plan of the joins. */
  PlanNode withConditions(Rule rule, PlanNode plan, double rows) {
    return conditions.isEmpty()
        ? plan
        : refiner.node(rule, new Select(conditions), List.of(plan), plan.columns(), rows, rows);
  }

  /** Estimates an input's rows once filters have passed between the scans. */
  double reducedRows(Input input, boolean isAcyclic) {
    if (!refiner.isEnabled(TransferPredicates.class)) {
      return input.plan.rows();
    }
    double rows = input.plan.rows();
    for (Integer variable : input.keys.keySet()) {
      double share = 1;
      for (Input other : inputs) {
        Column key = other.keys.get(variable);
        if (key != null
            && !other.equals(input)
            && other.plan.operator() instanceof TableScan scan
            && !scan.conditions().isEmpty()
            && other.isUniqueOn(List.of(key))) {
          share =
              Math.min(
                  share, other.plan.rows() / Math.max(1, refiner.estimator().rowsOf(scan.table())));
        }
      }
      rows *= share;
    }
    return bounded(input.plan, Math.max(1, rows), isAcyclic);
  }

  /** Without a cycle, filters leave only rows that reach each join above. */
  private double bounded(PlanNode node, double rows, boolean isAcyclic) {
    return isAcyclic && refiner.isEnabled(TransferPredicates.class)
        ? Math.min(rows, requireNonNull(leastRows.get(node)))
        : rows;
  }

  /** Returns what the present joins cost on reduced rows, which a rival must stay below. */
  double costToBeat(boolean isAcyclic) {
    IdentityHashMap<PlanNode, Double> rows = new IdentityHashMap<>();
    inputs.forEach(input -> rows.put(input.plan, reducedRows(input, isAcyclic)));
    double cost = (1 + INSURANCE) * PlanNode.costOf(Lists.map(inputs, Input::plan));
    for (PlanNode join : joins.reversed()) {
      double given = bounded(join, join.rows(), isAcyclic);
      rows.put(join, given);
      cost +=
          (isAcyclic ? SKEW : 1)
              * refiner
                  .model()
                  .hashJoin(
                      requireNonNull(rows.get(unsorted(join.input()))),
                      requireNonNull(rows.get(unsorted(join.right()))),
                      given);
    }
    return cost;
  }

  /** Returns the columns of each variable that two or more of some inputs have. */
  static List<List<Column>> variablesOf(List<Input> some) {
    Map<Integer, List<Column>> columns = new TreeMap<>();
    some.forEach(input ->
        input.keys.forEach((variable, key) ->
            columns.computeIfAbsent(variable, unused -> new ArrayList<>()).add(key)));
    return columns.values().stream().filter(equal -> equal.size() > 1).toList();
  }
}
