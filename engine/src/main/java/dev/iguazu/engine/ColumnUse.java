package dev.iguazu.engine;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.logical.Trees;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Finds the stored columns that a query reads, so that no others need be loaded. */
final class ColumnUse {
  private final Map<Table, Set<ColumnDefinition>> used = new LinkedHashMap<>();

  private ColumnUse() {}

  static Map<Table, Set<ColumnDefinition>> in(Relation root) {
    ColumnUse use = new ColumnUse();
    Trees.scansOf(root).forEach(scan -> use.add(scan.read()));
    return use.used;
  }

  private void add(ScannedColumns read) {
    Set<ColumnDefinition> ofTable = used.computeIfAbsent(read.table(), _ -> new LinkedHashSet<>());
    read.columns().forEach(column -> ofTable.add(read.definitionOf(column)));
  }
}
