package dev.iguazu.xforms.reduce;

import dev.iguazu.algebra.physical.PhysicalOperator.AggregateOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import java.util.Collection;

/** Tells from a plan whether columns are sure to set its rows apart, where they are not NULL. */
final class Distinctness {
  private Distinctness() {}

  static boolean holds(PlanNode node, Collection<Column> columns) {
    return switch (node.operator()) {
      case TableScan scan -> scan.read().holdKey(columns);
      case AggregateOperator groups -> columns.containsAll(groups.keys());
      case Select select -> holds(node.input(), columns);
      case Compute compute ->
          holds(
              node.input(),
              compute.assignments().stream()
                  .filter(each -> columns.contains(each.column()) && each.value() instanceof Column)
                  .map(each -> (Column) each.value())
                  .toList());
      case JoinOperator join -> !join.type().kind().keepsRight() && holds(node.input(), columns);
      default -> false;
    };
  }
}
