package dev.iguazu.executor;

import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.MergeJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.NestedLoopJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.StreamAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.aggregate.HashAggregation;
import dev.iguazu.executor.aggregate.StreamAggregation;
import dev.iguazu.executor.join.InnerJoin;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.ComputeStage;
import dev.iguazu.executor.pipeline.FilterStage;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.sort.LeadingRows;
import dev.iguazu.executor.sort.SampleSort;
import dev.iguazu.executor.storage.StoredTable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Turns a plan into pipelines, from the leaves up. A streaming operator extends its input's
 * pipeline. One that needs all of an input runs that input's pipeline there and then.
 */
final class PlanRunner {
  private final Function<String, StoredTable> tables;
  private final Workers workers;

  /** The pipelines of the nodes whose parents are still to come, the rightmost on top. */
  private final Deque<Pipeline> inputs = new ArrayDeque<>();

  PlanRunner(Function<String, StoredTable> tables, Workers workers) {
    this.tables = tables;
    this.workers = workers;
  }

  /** Runs all but a plan's last pipeline, and returns that. It does not recurse. */
  Pipeline pipelineOf(PlanNode root) {
    Deque<PlanNode> unvisited = new ArrayDeque<>(List.of(root));
    Deque<PlanNode> inputsFirst = new ArrayDeque<>();
    while (!unvisited.isEmpty()) {
      PlanNode node = unvisited.pop();
      inputsFirst.push(node);
      node.inputs().forEach(unvisited::push);
    }
    inputsFirst.forEach(node -> inputs.push(apply(node)));
    return inputs.pop();
  }

  private Pipeline apply(PlanNode node) {
    return switch (node.operator()) {
      case TableScan scan ->
          filter(
              new Pipeline(
                  TableSource.of(
                      tables.apply(scan.table().name()), neededBy(node), scan.conditions())),
              scan.conditions());
      case ListRows _ -> new Pipeline(Source.ofRowCount(1));
      case Select select -> filter(inputs.pop(), select.conditions());
      case Compute compute -> compute(compute, node.columns());
      case HashJoin join -> joinOf(join.keys(), join.conditions(), node).byHashing(inputs.pop());
      case MergeJoin join -> joinOf(join.keys(), join.conditions(), node).byMerging(inputs.pop());
      case NestedLoopJoin join ->
          joinOf(List.of(), join.conditions(), node).byMerging(inputs.pop());
      case HashAggregate aggregate ->
          over(HashAggregation.run(inputs.pop(), aggregate.keys(), aggregate.calls(), workers));
      case StreamAggregate aggregate ->
          over(StreamAggregation.run(inputs.pop(), aggregate.keys(), aggregate.calls(), workers));
      case Sort sort -> {
        Rows rows = Collector.collect(inputs.pop(), keptBy(node), workers);
        yield over(SampleSort.sort(rows, sort.ordering(), workers));
      }
      case TopN top ->
          slice(
              top.offset(),
              top.count(),
              (input, limit) ->
                  LeadingRows.find(input, keptBy(node), top.ordering(), limit, workers));
      case Slice slice ->
          slice(
              slice.offset(),
              slice.count(),
              (input, limit) -> Collector.collectLeading(input, keptBy(node), limit, workers));
      default -> throw new UnsupportedOperationException("TODO");
    };
  }

  private static Pipeline filter(Pipeline input, List<Scalar> conditions) {
    return conditions.isEmpty() ? input : input.then(batch -> new FilterStage(conditions, batch));
  }

  private Pipeline compute(Compute compute, ColumnSet wanted) {
    List<Assignment> assignments =
        compute.assignments().stream().filter(each -> wanted.contains(each.column())).toList();
    return inputs.pop().then(batch -> new ComputeStage(assignments, batch));
  }

  private InnerJoin joinOf(List<Comparison> keys, List<Scalar> conditions, PlanNode node) {
    ColumnSet rightColumns = node.right().columns().intersection(neededBy(node));
    return new InnerJoin(keys, conditions, inputs.pop(), rightColumns, workers);
  }

  /** Takes a function that gives at least so many leading rows of an input. */
  private Pipeline slice(long offset, long count, BiFunction<Pipeline, Long, Rows> leadingRows) {
    Pipeline input = inputs.pop();
    if (count == 0) {
      return new Pipeline(Source.ofRowCount(0));
    }
    long limit = offset + Math.min(count, Long.MAX_VALUE - offset);
    return new Pipeline(Source.of(leadingRows.apply(input, limit), offset, count));
  }

  private static Pipeline over(Rows rows) {
    return new Pipeline(Source.of(rows));
  }

  private static List<Column> keptBy(PlanNode node) {
    return List.copyOf(neededBy(node));
  }

  /** Returns the columns that a node passes on or reads. */
  private static ColumnSet neededBy(PlanNode node) {
    return node.columns().union(ColumnSet.readBy(node.operator().scalars()));
  }
}
