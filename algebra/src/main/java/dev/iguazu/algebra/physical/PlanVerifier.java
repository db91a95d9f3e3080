package dev.iguazu.algebra.physical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateStage;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.CustomOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.MergeJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.StreamAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Checks a plan without trusting the search that made it: every column resolves, and every order
 * that an operator relies on is delivered.
 */
public final class PlanVerifier {
  // A forest of the columns that the operators seen so far have made equal.
  private final Map<Column, Column> equalTo = new HashMap<>();

  // The keys of inner and semi joins, which are not NULL until something pads them.
  private final Set<Column> matched = new HashSet<>();

  private PlanVerifier() {}

  /** Throws a {@link PlanningException} at the first fault of a plan. */
  public static void verify(PlanNode root, Ordering required) {
    PlanVerifier verifier = new PlanVerifier();
    if (!verifier.visit(root).satisfies(List.of(), required, verifier::representative)) {
      throw fault(root, "does not deliver the query's order on " + required.columns());
    }
  }

  static PlanningException fault(PlanNode node, String problem) {
    return PlanningException.fault(
        "invalid plan: " + node.operator().getClass().getSimpleName() + " " + problem);
  }

  private DeliveredOrder visit(PlanNode node) {
    List<DeliveredOrder> inputs = new ArrayList<>();
    for (PlanNode input : node.inputs()) {
      inputs.add(visit(input));
    }
    new ColumnCheck(node).run();
    DeliveredOrder delivered = orderOf(node, inputs);
    equalitiesOf(node.operator()).forEach(this::equate);
    noteMatched(node);
    return delivered;
  }

  private void noteMatched(PlanNode node) {
    switch (node.operator()) {
      case JoinOperator join when isInner(join) || join.type().kind() == JoinKind.SEMI ->
          join.keys().stream()
              .filter(Comparison::equatesColumns)
              .forEach(key -> matched.addAll(key.columns()));
      case MultiwayJoin join -> join.variables().forEach(matched::addAll);
      case JoinOperator join
          when join.type().kind().keepsLeft() && join.type().kind().keepsRight() ->
          matched.removeAll(node.columns());
      case CustomOperator custom -> matched.removeAll(node.columns());
      case Append append -> append.fields().forEach(matched::remove);
      default -> {}
    }
  }

  private DeliveredOrder orderOf(PlanNode node, List<DeliveredOrder> inputs) {
    return switch (node.operator()) {
      case ListRows list when list.rows().size() <= 1 -> DeliveredOrder.SINGLE_ROW;
      case HashAggregate groups when groups.keys().isEmpty() -> DeliveredOrder.SINGLE_ROW;
      case Slice slice -> slice.count() <= 1 ? DeliveredOrder.SINGLE_ROW : inputs.getFirst();
      case TopN top when top.count() <= 1 -> DeliveredOrder.SINGLE_ROW;
      case TopN top -> DeliveredOrder.sorted(top.ordering().keys());
      case Sort sort ->
          matched.containsAll(sort.ordering().columns())
              ? DeliveredOrder.merged(sort.ordering().keys())
              : DeliveredOrder.sorted(sort.ordering().keys());
      case TableScan scan -> DeliveredOrder.sorted(scan.ordering().keys());
      case CustomOperator custom -> DeliveredOrder.sorted(custom.delivered().keys());
      case AggregateStage groups when groups.keys().isEmpty() -> DeliveredOrder.SINGLE_ROW;
      case Exchange exchange when inputs.getFirst().equals(DeliveredOrder.SINGLE_ROW) ->
          DeliveredOrder.SINGLE_ROW;
      case Exchange exchange ->
          exchange.merged().isAny()
              ? DeliveredOrder.NONE
              : require(node, inputs.getFirst(), List.of(), exchange.merged());
      case Select select -> inputs.getFirst();
      case Compute compute -> inputs.getFirst();
      case Materialize materialize -> inputs.getLast();
      case SlideWindow window ->
          require(node, inputs.getFirst(), window.partition(), window.ordering());
      case StreamAggregate groups ->
          require(node, inputs.getFirst(), groups.keys(), Ordering.ANY)
              .grouped(groups.keys(), this::representative);
      case MergeJoin join -> {
        Ordering left = ascending(join, Comparison::left);
        require(node, inputs.getFirst(), List.of(), left);
        require(node, inputs.getLast(), List.of(), ascending(join, Comparison::right));
        yield isInner(join) ? DeliveredOrder.merged(left.keys()) : DeliveredOrder.NONE;
      }
      default -> DeliveredOrder.NONE;
    };
  }

  private static Ordering ascending(MergeJoin join, Function<Comparison, Scalar> side) {
    return Ordering.ascending(join.keys().stream().map(side).map(Column.class::cast).toList());
  }

  private DeliveredOrder require(
      PlanNode node, DeliveredOrder input, List<Column> groups, Ordering within) {
    if (!input.satisfies(groups, within, this::representative)) {
      throw fault(
          node, "needs an input in order of " + Lists.concatenate(groups, within.columns()));
    }
    return input;
  }

  private static List<? extends Scalar> equalitiesOf(PhysicalOperator operator) {
    return switch (operator) {
      case JoinOperator join when isInner(join) -> join.scalars();
      case MultiwayJoin join ->
          join.variables().stream()
              .flatMap(
                  equal -> equal.stream().map(column -> Comparison.equal(equal.getFirst(), column)))
              .toList();
      case Select select -> select.conditions();
      case TableScan scan -> scan.conditions();
      case Compute compute ->
          Lists.map(compute.assignments(), a -> Comparison.equal(a.column(), a.value()));
      default -> List.of();
    };
  }

  private static boolean isInner(JoinOperator join) {
    return join.type().kind() == JoinKind.INNER;
  }

  private void equate(Scalar condition) {
    if (condition instanceof Comparison comparison && comparison.equatesColumns()) {
      Column left = representative((Column) comparison.left());
      Column right = representative((Column) comparison.right());
      if (!left.equals(right)) {
        equalTo.put(right, left);
      }
    }
  }

  private Column representative(Column column) {
    Column root = column;
    for (Column parent = equalTo.get(root); parent != null; parent = equalTo.get(root)) {
      root = parent;
    }
    return root;
  }
}
