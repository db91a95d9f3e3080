package dev.iguazu.xforms.distribute;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.catalog.Layout;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateStage;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.ReadBuffer;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Distribution;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.Unkeyed;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.Refiner;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Decides how the rows of each operator lie on a cluster. From the leaves up it keeps a winner for
 * each distribution that an operator can deliver, so one exchange can serve several operators above
 * it, and a table's own distribution can spare one.
 */
public final class Placement {
  /** Of an operator's hashed distributions, only the cheapest few are worth keeping. */
  private static final int MOST_HASHED = 6;

  private final Cluster cluster;
  private final Map<Buffer, Distribution> buffers = new HashMap<>();
  private final Map<Buffer, List<Column>> bufferFields = new HashMap<>();

  private Placement(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Returns the cheapest plan that gathers its rows on one node, in the required order. */
  public static PlanNode of(
      PlanNode plan, Ordering required, RuleSet rules, CostModel model, int nodes, RuleLog log) {
    Placement placement = new Placement(new Cluster(rules, model, nodes, log));
    return placement.gathered(placement.winners(plan), !required.isAny()).plan();
  }

  private Placed gathered(List<Placed> plans, boolean keepsOrder) {
    Placed gathered = cluster.deliver(plans, Unkeyed.SINGLE, keepsOrder);
    if (gathered == null) {
      throw new PlanningException("no enabled rule can bring the rows to one node");
    }
    return gathered;
  }

  private List<Placed> winners(PlanNode node) {
    List<Placed> all = new ArrayList<>(alternatives(node));
    all.sort(Comparator.comparingDouble(Placed::cost));
    Map<Distribution, Placed> winners = new LinkedHashMap<>();
    for (Placed each : all) {
      if (winners.size() < MOST_HASHED || !(each.distribution() instanceof Distribution.Hashed)) {
        winners.putIfAbsent(each.distribution(), each);
      }
    }
    if (winners.isEmpty()) {
      throw new PlanningException(
          "no enabled rule can move the rows that "
              + node.operator().getClass().getSimpleName()
              + " needs");
    }
    return List.copyOf(winners.values());
  }

  private List<Placed> alternatives(PlanNode node) {
    return switch (node.operator()) {
      case TableScan scan -> List.of(over(node, List.of(), asStored(scan), Ordering.ANY));
      case ListRows rows -> List.of(over(node, List.of(), Unkeyed.SINGLE, Ordering.ANY));
      case ReadBuffer read -> List.of(over(node, List.of(), asBuffered(read), Ordering.ANY));
      case JoinOperator join ->
          JoinPlacement.of(cluster, node, winners(node.input()), winners(node.right()));
      case HashAggregate aggregate -> aggregate(node, aggregate);
      case SlideWindow window ->
          Lists.map(
              grouped(winners(node.input()), window.partition(), true),
              input -> inPlace(node, input, input.order()));
      case Sort sort -> sort(node, sort);
      case TopN top -> limit(node, new TopN(top.ordering(), 0, endOf(top.offset(), top.count())));
      case Slice slice -> limit(node, new Slice(0, endOf(slice.offset(), slice.count())));
      case Select select ->
          Lists.map(winners(node.input()), input -> inPlace(node, input, input.order()));
      case GenerateSeries series ->
          Lists.map(winners(node.input()), input -> inPlace(node, input, Ordering.ANY));
      case Compute compute ->
          Lists.map(winners(node.input()), input -> compute(node, compute, input));
      case Append append -> List.of(append(node));
      case Materialize fill -> materialize(node, fill);
      default -> {
        List<Placed> inputs = Lists.map(node.inputs(), input -> gathered(winners(input), true));
        yield List.of(over(node, inputs, Unkeyed.SINGLE, Ordering.ANY));
      }
    };
  }

  private Placed over(PlanNode node, List<Placed> inputs, Distribution result, Ordering order) {
    return cluster.place(node, node.ownCost(), inputs, result, order);
  }

  private Placed inPlace(PlanNode node, Placed input, Ordering order) {
    return over(node, List.of(input), input.distribution(), order);
  }

  private static Distribution asStored(TableScan scan) {
    Layout layout = scan.table().layout();
    List<Column> key = scan.read().leading(layout.distributionKey());
    if (layout.isReplicated()) {
      return Unkeyed.REPLICATED;
    }
    return key.isEmpty() || key.size() < layout.distributionKey().size()
        ? Unkeyed.SCATTERED
        : Distribution.hashedOn(key);
  }

  /** The buffer of a recursion is on one node, as is all of the recursion. */
  private Distribution asBuffered(ReadBuffer read) {
    Distribution filled = buffers.getOrDefault(read.buffer(), Unkeyed.SINGLE);
    if (!(filled instanceof Distribution.Hashed hashed)) {
      return filled;
    }
    List<Column> fields = requireNonNull(bufferFields.get(read.buffer()));
    List<List<Scalar>> key =
        Lists.map(
            hashed.key(),
            part ->
                IntStream.range(0, fields.size())
                    .filter(field -> part.contains(fields.get(field)))
                    .<Scalar>mapToObj(read.fields()::get)
                    .toList());
    return key.contains(List.<Scalar>of()) ? Unkeyed.SCATTERED : new Distribution.Hashed(key);
  }

  private List<Placed> materialize(PlanNode node, Materialize fill) {
    Placed rows = winners(node.input()).getFirst();
    buffers.put(fill.buffer(), rows.distribution());
    bufferFields.put(fill.buffer(), fill.inputFields());
    return Lists.map(
        winners(node.right()),
        body -> over(node, List.of(rows, body), body.distribution(), body.order()));
  }

  private Placed compute(PlanNode node, Compute compute, Placed input) {
    Distribution result =
        input.distribution() instanceof Distribution.Hashed hashed
            ? withEqual(
                hashed,
                Lists.map(
                    compute.assignments(), each -> Comparison.equal(each.column(), each.value())))
            : input.distribution();
    return over(node, List.of(input), result, input.order());
  }

  /** Adds to each part of a key what some equalities make equal to it. */
  static Distribution withEqual(Distribution.Hashed hashed, List<Comparison> equalities) {
    return new Distribution.Hashed(
        Lists.map(
            hashed.key(),
            part -> {
              Set<Scalar> equal = new LinkedHashSet<>(part);
              equalities.stream()
                  .filter(each -> Lists.any(each.operands(), part::contains))
                  .forEach(each -> equal.addAll(each.operands()));
              return List.copyOf(equal);
            }));
  }

  /** The columns of an order may not be passed far, so the merge is offered right here. */
  private List<Placed> sort(PlanNode node, Sort sort) {
    ColumnSet columns = node.columns().union(sort.ordering().columns());
    PlanNode withKeys =
        new PlanNode(sort, node.inputs(), columns, node.rows(), node.cost(), node.madeBy());
    List<Placed> sorted =
        Lists.map(winners(node.input()), input -> inPlace(withKeys, input, sort.ordering()));
    return Lists.concatenate(
        sorted, Lists.ofNullable(cluster.deliver(sorted, Unkeyed.SINGLE, true)));
  }

  /** Returns the ways to have the rows that agree in some keys on one node. */
  private List<Placed> grouped(List<Placed> plans, List<Column> keys, boolean keepsOrder) {
    Distribution moved = keys.isEmpty() ? Unkeyed.SINGLE : Distribution.hashedOn(keys);
    return Lists.concatenate(
        plans.stream().filter(plan -> plan.distribution().keepsTogether(keys)).toList(),
        Lists.ofNullable(cluster.deliver(plans, moved, keepsOrder)));
  }

  private List<Placed> aggregate(PlanNode node, HashAggregate aggregate) {
    List<Placed> inputs = winners(node.input());
    List<Placed> found =
        new ArrayList<>(
            Lists.map(
                grouped(inputs, aggregate.keys(), false),
                input -> inPlace(node, input, Ordering.ANY)));
    SplitAggregateByNode rule = cluster.rules().ifEnabled(SplitAggregateByNode.class);
    Placed input = inputs.getFirst();
    if (rule != null
        && rule.promise(aggregate)
        && !input.distribution().keepsTogether(aggregate.keys())) {
      AggregateStage first = new AggregateStage(aggregate.keys(), aggregate.calls(), false);
      AggregateStage last = new AggregateStage(aggregate.keys(), aggregate.calls(), true);
      double groups = Math.min(input.plan().rows(), node.rows() * cluster.nodes());
      Placed partial = stage(rule, first, input, ColumnSet.readBy(last.scalars()), groups);
      for (Placed moved : grouped(List.of(partial), aggregate.keys(), false)) {
        found.add(stage(rule, last, moved, node.columns(), node.rows()));
      }
    }
    return found;
  }

  private Placed stage(
      Rule rule, AggregateStage stage, Placed input, ColumnSet columns, double rows) {
    double work = cluster.model().other(stage, input.plan().rows(), rows);
    PlanNode node = Refiner.priced(rule, stage, List.of(), columns, rows, work);
    return inPlace(
        cluster.log().fired(rule, input.plan(), node, cluster.log().start()), input, Ordering.ANY);
  }

  private static long endOf(long offset, long count) {
    return count > Limit.ALL - offset ? Limit.ALL : offset + count;
  }

  /** Each node keeps only as many rows as could be needed, before they are gathered. */
  private List<Placed> limit(PlanNode node, PhysicalOperator local) {
    List<Placed> candidates = new ArrayList<>();
    for (Placed input : winners(node.input())) {
      Ordering order = local instanceof TopN top ? top.ordering() : input.order();
      double most =
          (local instanceof TopN top ? top.count() : ((Slice) local).count())
              * (double) cluster.nodes();
      PlanNode rows = input.plan();
      candidates.add(
          input.distribution().isPartitioned() && most < rows.rows()
              ? inPlace(
                  new PlanNode(
                      local,
                      List.of(),
                      rows.columns(),
                      most,
                      cluster.model().other(local, rows.rows(), most),
                      node.madeBy()),
                  input,
                  order)
              : input);
    }
    Placed gathered = gathered(candidates, local instanceof Slice);
    double work = cluster.model().other(node.operator(), gathered.plan().rows(), node.rows());
    Ordering order = local instanceof TopN top ? top.ordering() : gathered.order();
    return List.of(cluster.place(node, work, List.of(gathered), Unkeyed.SINGLE, order));
  }

  /** An input that is on each node must be read on only one. */
  private Placed append(PlanNode node) {
    List<Placed> inputs = new ArrayList<>();
    for (PlanNode input : node.inputs()) {
      Placed cheapest = winners(input).getFirst();
      inputs.add(
          cheapest.distribution().equals(Unkeyed.REPLICATED)
              ? gathered(List.of(cheapest), false)
              : cheapest);
    }
    boolean isPartitioned = Lists.any(inputs, input -> input.distribution().isPartitioned());
    return over(node, inputs, isPartitioned ? Unkeyed.SCATTERED : Unkeyed.SINGLE, Ordering.ANY);
  }
}
