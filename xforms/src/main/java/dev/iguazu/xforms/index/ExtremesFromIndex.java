package dev.iguazu.xforms.index;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds each MIN and MAX at an end of an index.
 *
 * <pre>
 * Aggregate(min(a), max(b), Scan)  =>  Aggregate(min(a), max(b), Append(first by a, last by b))
 * </pre>
 *
 * Both are rows of the scan, so neither spoils the other's result. A COUNT beside them needs all
 * rows.
 */
public final class ExtremesFromIndex implements Refinement {
  @Override
  public String description() {
    return "Finds MIN and MAX at the ends of an index";
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    List<AggregateCall> calls =
        node.operator() instanceof AggregateOperator groups && groups.keys().isEmpty()
            ? groups.calls()
            : List.of();
    TableScan scan = calls.isEmpty() ? null : IndexRanges.plainScanOf(node.input());
    if (scan == null) {
      return node;
    }
    List<PlanNode> ends = new ArrayList<>();
    for (AggregateCall call : calls) {
      PlanNode end = endFor(call, scan, node.input(), refiner);
      if (end == null) {
        return node;
      }
      ends.add(end);
    }
    List<Column> fields = List.copyOf(node.input().columns());
    int rows = ends.size();
    PlanNode all =
        rows == 1
            ? ends.getFirst()
            : refiner.node(
                this,
                new Append(fields, Collections.nCopies(rows, fields)),
                ends,
                node.input().columns(),
                rows,
                rows);
    return Refiner.cheaper(
        node, refiner.node(this, node.operator(), List.of(all), node.columns(), rows, 1));
  }

  private @Nullable PlanNode endFor(
      AggregateCall call, TableScan scan, PlanNode input, Refiner refiner) {
    boolean isMax = call.kind() == AggregateCall.Kind.MAX;
    if (!(isMax || call.kind() == AggregateCall.Kind.MIN)
        || !(call.arguments().getFirst() instanceof Column column)) {
      return null;
    }
    List<Scalar> conditions =
        scan.read().definitionOf(column).nullable()
            ? Lists.concatenate(scan.conditions(), List.of(new Not(new IsNull(column))))
            : scan.conditions();
    return new IndexRanges(new TableScan(scan.read(), scan.alias(), conditions), refiner)
        .leading(this, input, new Ordering(List.of(new SortKey(column, isMax, isMax))), 0, 1);
  }
}
