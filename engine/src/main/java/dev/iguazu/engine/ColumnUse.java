package dev.iguazu.engine;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.CommonTable;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the stored columns that a query reads, so that no others need be loaded. */
final class ColumnUse {
  private final Map<Table, Set<ColumnDefinition>> used = new LinkedHashMap<>();

  private ColumnUse() {}

  static Map<Table, Set<ColumnDefinition>> in(Relation root) {
    ColumnUse use = new ColumnUse();
    Set<CommonTable> seen = new HashSet<>();
    List<Relation> trees = new ArrayList<>(List.of(root));
    while (!trees.isEmpty()) {
      for (Relation operator : Trees.operators(trees.removeLast())) {
        if (operator instanceof Scan scan) {
          use.add(scan.table(), scan.columns());
        } else if (operator instanceof CommonTableScan scan && seen.add(scan.table())) {
          trees.add(scan.table().definition().relation());
        }
      }
    }
    return use.used;
  }

  private void add(Table table, ColumnSet columns) {
    Set<ColumnDefinition> ofTable = used.computeIfAbsent(table, _ -> new LinkedHashSet<>());
    columns.forEach(column -> ofTable.add(table.columns().get(table.ordinal(column.name()))));
  }
}
