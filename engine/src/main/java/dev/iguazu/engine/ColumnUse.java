package dev.iguazu.engine;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Finds the stored columns that a query or a plan reads, so that no others need be loaded. */
final class ColumnUse {
  private final Map<Table, Set<ColumnDefinition>> used = new LinkedHashMap<>();

  private ColumnUse() {}

  static Map<Table, Set<ColumnDefinition>> in(Relation root) {
    ColumnUse use = new ColumnUse();
    for (Relation operator : all(root, Relation::inputs)) {
      if (operator instanceof Scan scan) {
        use.add(scan.table(), scan.columns());
      }
    }
    return use.used;
  }

  static Map<Table, Set<ColumnDefinition>> in(PlanNode root) {
    ColumnUse use = new ColumnUse();
    for (PlanNode node : all(root, PlanNode::inputs)) {
      if (node.operator() instanceof PhysicalOperator.TableScan scan) {
        use.add(scan.table(), node.columns().union(ColumnSet.readBy(scan.conditions())));
      }
    }
    return use.used;
  }

  private void add(Table table, ColumnSet columns) {
    Set<ColumnDefinition> ofTable = used.computeIfAbsent(table, _ -> new LinkedHashSet<>());
    columns.forEach(column -> ofTable.add(table.columns().get(table.ordinal(column.name()))));
  }

  private static <T> List<T> all(T root, Function<T, List<T>> inputs) {
    List<T> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(inputs.apply(nodes.get(i)));
    }
    return nodes;
  }
}
