package dev.iguazu.xforms.reduce;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.StreamAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.xforms.Refiner;
import dev.iguazu.xforms.reduce.JoinRegion.Input;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds the plan of an aggregate over a forest of joins, from the leaves up. */
final class WeightedPlan {
  /**
   * A joined subtree, each of whose rows stands for the product of its weights in rows of the join.
   *
   * @param rows as estimated once filters have passed between the scans
   */
  private record Part(PlanNode plan, double rows, List<Column> weights, List<Measure> measures) {}

  private final Rule rule;
  private final Refiner refiner;
  private final JoinRegion region;
  private final JoinForest forest;
  private final SplitCalls measures;

  WeightedPlan(
      Rule rule, Refiner refiner, JoinRegion region, JoinForest forest, SplitCalls measures) {
    this.rule = rule;
    this.refiner = refiner;
    this.region = region;
    this.forest = forest;
    this.measures = measures;
  }

  /** Whether each column that the last stage reads gets there without being grouped by. */
  boolean isLinear() {
    return Lists.all(forest.core, input -> isLinear(input, false));
  }

  private boolean isLinear(Input input, boolean isGrouped) {
    return !(isGrouped && measures.carriesFrom(input))
        && Lists.all(
            forest.childrenOf(input), ear -> isLinear(ear.input(), isGrouped || !ear.isUnique()));
  }

  /** Returns the plan that takes the place of an aggregate's node. */
  PlanNode replacing(PlanNode aggregate) {
    Part all = forest.isAcyclic() ? subtree(forest.core.getFirst()) : multiway();
    PlanNode plan = region.withConditions(rule, all.plan, all.rows);
    Map<Scalar, Scalar> values = new HashMap<>();
    Lists.concatenate(all.measures, measures.last)
        .forEach(each -> values.put(each.partial(), each.weighted(all.weights)));
    List<Column> keys = measures.keys;
    List<AggregateCall> calls =
        Lists.map(
            measures.finish.calls(),
            call ->
                call.withArguments(
                    Lists.map(call.arguments(), partial -> requireNonNull(values.get(partial)))));
    ColumnSet grouped = ColumnSet.of(keys).union(Lists.map(calls, AggregateCall::column));
    double rows = aggregate.rows();
    boolean streams = aggregate.operator() instanceof StreamAggregate;
    if (streams && !keys.isEmpty()) {
      plan =
          Refiner.priced(
              rule,
              new Sort(orderOf(aggregate.input())),
              List.of(plan),
              plan.columns(),
              all.rows,
              refiner.model().sort(all.rows));
    }
    plan =
        refiner.node(
            rule,
            streams ? new StreamAggregate(keys, calls) : new HashAggregate(keys, calls),
            List.of(plan),
            grouped,
            all.rows,
            rows);
    if (!measures.finish.conversions().isEmpty()) {
      List<Assignment> assignments =
          Lists.concatenate(
              Lists.map(
                  List.copyOf(grouped.intersection(aggregate.columns())), Assignment::passing),
              measures.finish.conversions());
      plan =
          refiner.node(
              rule, new Compute(assignments), List.of(plan), aggregate.columns(), rows, rows);
    }
    return plan.narrowedTo(aggregate.columns());
  }

  /** Returns the order of the grouping keys in which a sort or a merge join gave the rows. */
  private Ordering orderOf(PlanNode input) {
    List<SortKey> given =
        input.operator() instanceof Sort sort
            ? sort.ordering().keys()
            : Lists.map(
                ((JoinOperator) input.operator()).keys(),
                key -> SortKey.ascending((Column) key.left()));
    List<SortKey> order = new ArrayList<>();
    for (SortKey key : given) {
      int variable = region.variableOf(key.column());
      measures.keys.stream()
          .filter(column ->
              column.equals(key.column())
                  || (variable >= 0 && region.variableOf(column) == variable))
          .forEach(column -> order.add(new SortKey(column, key.descending(), key.nullsFirst())));
    }
    return new Ordering(order);
  }

  private Part subtree(Input input) {
    Part part =
        new Part(
            input.plan(),
            region.reducedRows(input, forest.isAcyclic()),
            List.of(),
            measures.of(input));
    for (JoinForest.Ear ear : forest.childrenOf(input)) {
      Part child = subtree(ear.input());
      boolean onlyFilters = !ear.isUnique() && !measures.countsRepeats && child.measures.isEmpty();
      part =
          joined(
              part,
              onlyFilters || ear.isUnique() ? child : grouped(child, ear),
              ear,
              onlyFilters ? JoinKind.SEMI : JoinKind.INNER);
    }
    return part;
  }

  private Part joined(Part parent, Part child, JoinForest.Ear ear, JoinKind kind) {
    JoinType type = JoinType.of(kind);
    PlanNode plan =
        Refiner.priced(
            rule,
            new HashJoin(type, ear.keys(), List.of()),
            List.of(parent.plan, child.plan),
            type.columns(parent.plan.columns(), child.plan.columns()),
            parent.rows,
            refiner.model().hashJoin(parent.rows, child.rows, parent.rows));
    return new Part(
        plan,
        parent.rows,
        Lists.concatenate(parent.weights, child.weights),
        Lists.concatenate(parent.measures, child.measures));
  }

  /** Leaves one row for each value of the keys that join a child to its parent. */
  private Part grouped(Part part, JoinForest.Ear ear) {
    List<Column> keys = ear.ownKeys();
    List<AggregateCall> calls = new ArrayList<>();
    if (measures.countsRepeats) {
      Column weight = keys.getFirst().deriveNamed("rows", Measure.COUNT);
      calls.add(
          new AggregateCall(
              weight, AggregateCall.Kind.SUM, List.of(Measure.product(part.weights))));
    }
    List<Column> weights = Lists.map(calls, AggregateCall::column);
    List<Measure> results = new ArrayList<>();
    for (Measure measure : part.measures) {
      DataType type = measure.value().type();
      Column result =
          measure
              .partial()
              .derive(
                  "below " + ear.input().number(),
                  measure.countsRepeats()
                      ? DataType.decimal(DataType.MAX_PRECISION, type.scale())
                      : type);
      calls.add(new AggregateCall(result, measure.kind(), List.of(measure.weighted(part.weights))));
      results.add(new Measure(measure.partial(), measure.kind(), result, ColumnSet.of(weights)));
    }
    double rows = part.rows;
    if (ear.input().plan().operator() instanceof TableScan scan) {
      rows = Math.min(rows, refiner.estimator().distinctOf(scan.read(), keys));
    }
    ColumnSet columns = ColumnSet.of(keys).union(Lists.map(calls, AggregateCall::column));
    return new Part(
        refiner.node(
            rule, new HashAggregate(keys, calls), List.of(part.plan), columns, part.rows, rows),
        rows,
        weights,
        results);
  }

  /**
   * A part with measures has its rows listed, and keeps its weights, which those must tell apart.
   */
  private Part multiway() {
    List<Part> parts = Lists.map(forest.core, this::subtree);
    List<List<Column>> variables = JoinRegion.variablesOf(forest.core);
    Column count = variables.getFirst().getFirst().deriveNamed("matches", DataType.BIGINT);
    List<Column> absorbed = new ArrayList<>();
    List<Column> weights = new ArrayList<>(List.of(count));
    List<Measure> passed = new ArrayList<>();
    for (Part part : parts) {
      (part.measures.isEmpty() ? absorbed : weights).addAll(part.weights);
      passed.addAll(part.measures);
    }
    double inputRows = parts.stream().mapToDouble(Part::rows).sum();
    double rows =
        passed.isEmpty() && measures.carried.isEmpty()
            ? Math.min(inputRows, region.top.rows())
            : region.top.rows();
    PlanNode plan =
        requireNonNull(refiner.rules().ifEnabled(ImplementMultiwayJoin.class))
            .node(
                new MultiwayJoin(variables, count, absorbed),
                Lists.map(parts, Part::plan),
                inputRows,
                rows,
                refiner);
    return new Part(plan, rows, weights, passed);
  }
}
