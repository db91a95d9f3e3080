package dev.iguazu.algebra.physical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.CustomOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.physical.PhysicalOperator.GroupJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.ReadBuffer;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import java.util.Collection;
import java.util.List;

/** Checks that one node of a plan has each column that it reads or passes on. */
record ColumnCheck(PlanNode node) {
  void run() {
    checkReads();
    require(node.columns(), produced(), "passes on");
  }

  private void checkReads() {
    switch (node.operator()) {
      case TableScan scan -> reads(scan.conditions(), scan.read().columns());
      case JoinOperator join -> {
        reads(Lists.map(join.keys(), Comparison::left), node.input().columns());
        reads(Lists.map(join.keys(), Comparison::right), node.right().columns());
        reads(join.scalars(), node.input().columns().union(node.right().columns()));
      }
      case CustomOperator custom -> reads(custom.arguments(), received().union(custom.added()));
      case Append append -> linesUp(append.inputFields(), append.fields());
      case Iterate loop -> linesUp(List.of(loop.anchorFields(), loop.stepFields()), loop.fields());
      default -> reads(node.operator().scalars(), received());
    }
  }

  private ColumnSet received() {
    return node.inputs().stream().map(PlanNode::columns).reduce(ColumnSet.EMPTY, ColumnSet::union);
  }

  private void linesUp(List<List<Column>> inputFields, List<Column> fields) {
    for (int i = 0; i < inputFields.size(); i++) {
      List<Column> ofInput = inputFields.get(i);
      reads(ofInput, node.inputs().get(i).columns());
      if (!types(ofInput).equals(types(fields))) {
        throw PlanVerifier.fault(node, "takes " + types(ofInput) + " for " + types(fields));
      }
    }
  }

  private static List<DataType> types(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  private Collection<Column> produced() {
    return switch (node.operator()) {
      case TableScan scan -> scan.read().columns();
      case ListRows rows -> rows.fields();
      case ReadBuffer read -> read.fields();
      case Compute compute -> Lists.map(compute.assignments(), Assignment::column);
      case JoinOperator join -> join.type().columns(node.input().columns(), node.right().columns());
      case AggregateOperator groups -> grouped(groups.keys(), groups.calls());
      case GroupJoin groups -> grouped(groups.keys(), groups.calls());
      case MultiwayJoin join -> received().union(Lists.ofNullable(join.count()));
      case SlideWindow window ->
          node.input().columns().union(Lists.map(window.calls(), WindowCall::column));
      case GenerateSeries series -> node.input().columns().union(List.of(series.column()));
      case CustomOperator custom -> received().union(custom.added());
      case Append append -> append.fields();
      case Iterate loop -> loop.fields();
      case Materialize materialize -> node.right().columns();
      default -> node.input().columns();
    };
  }

  private static List<Column> grouped(List<Column> keys, List<AggregateCall> calls) {
    return Lists.concatenate(keys, Lists.map(calls, AggregateCall::column));
  }

  private void reads(List<? extends Scalar> scalars, ColumnSet available) {
    require(ColumnSet.readBy(scalars), available, "reads");
  }

  private void require(ColumnSet used, Collection<Column> available, String use) {
    ColumnSet missing = used.minus(ColumnSet.of(available));
    if (!missing.isEmpty()) {
      throw PlanVerifier.fault(node, use + " " + missing + ", which it does not have");
    }
  }
}
