package dev.iguazu.costing;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.ColumnValues;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.algebra.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Estimates stored tables from their statistics, and where those are silent from their keys. */
final class TableEstimator {
  private static final double DEFAULT_ROWS = 1000;
  private static final double DEFAULT_DISTINCT = 200;
  private static final double DEFAULT_NULL_FRACTION = 0.01;

  private final Statistics statistics;

  TableEstimator(Statistics statistics) {
    this.statistics = statistics;
  }

  double rows(String table) {
    TableStatistics known = statistics.tables().get(table);
    return known == null ? DEFAULT_ROWS : Math.min(known.rows(), Estimator.MOST_ROWS);
  }

  /** Returns 0 if it is not known. */
  double sortedness(String table, String column) {
    TableStatistics known = statistics.tables().get(table);
    Double share =
        known == null
            ? null
            : known.columns().getOrDefault(column, ColumnStatistics.UNKNOWN).sortedness();
    return share == null ? 0 : share;
  }

  /** Estimates what a scan reads, before its conditions. */
  Estimate unfiltered(Scan scan) {
    Table table = scan.table();
    TableStatistics known = statistics.tables().get(table.name());
    Map<String, ColumnStatistics> byName = known == null ? Map.of() : known.columns();
    double rows = rows(table.name());
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    for (Column column : scan.columns()) {
      ColumnDefinition declared = scan.read().definitionOf(column);
      ColumnStatistics given = byName.getOrDefault(declared.name(), ColumnStatistics.UNKNOWN);
      columns.put(column, estimate(table, rows, declared, given));
    }
    return new Estimate(rows, columns, compositeKeys(scan, rows), List.of(scan.alias()));
  }

  /**
   * Returns the values that are known of a scan's columns, unless they were measured as another
   * type.
   */
  Map<Column, ColumnValues> valuesOf(Scan scan) {
    TableStatistics known = statistics.tables().get(scan.table().name());
    Map<Column, ColumnValues> found = new HashMap<>();
    for (Column column : known == null ? ColumnSet.EMPTY : scan.columns()) {
      ColumnValues values =
          requireNonNull(known)
              .columns()
              .getOrDefault(scan.read().definitionOf(column).name(), ColumnStatistics.UNKNOWN)
              .values();
      if (values != null
          && values.type().comparesDirectlyWith(scan.read().definitionOf(column).type())) {
        found.put(column, values);
      }
    }
    return found;
  }

  private ColumnEstimate estimate(
      Table table, double rows, ColumnDefinition column, ColumnStatistics given) {
    double min = NumberLine.place(given.min(), column.type());
    double max = NumberLine.place(given.max(), column.type());

    double nullFraction =
        given.nullFraction() != null
            ? given.nullFraction()
            : column.nullable() ? DEFAULT_NULL_FRACTION : 0;
    double distinct = given.distinct() != null ? given.distinct() : guessDistinct(table, column);
    if (NumberLine.step(column.type()) > 0 && max >= min) {
      distinct = Math.min(distinct, max - min + 1);
    }
    return new ColumnEstimate(Math.min(distinct, rows), nullFraction, min, max, rows, null);
  }

  private double guessDistinct(Table table, ColumnDefinition column) {
    List<String> alone = List.of(column.name());
    for (Key key : table.keys()) {
      if (key.columns().equals(alone)) {
        return rows(table.name());
      }
    }
    for (ForeignKey key : table.foreignKeys()) {
      if (key.columns().equals(alone)) {
        return rows(key.table());
      }
    }
    return column.type().kind() == TypeKind.BOOLEAN ? 2 : DEFAULT_DISTINCT;
  }

  private static List<Estimate.CompositeKey> compositeKeys(Scan scan, double rows) {
    List<Estimate.CompositeKey> keys = new ArrayList<>();
    for (Key key : scan.table().keys()) {
      ColumnSet read = key.columns().size() > 1 ? scan.read().columnsOf(key) : null;
      if (read != null) {
        keys.add(new Estimate.CompositeKey(List.copyOf(read), Math.max(1, rows)));
      }
    }
    return keys;
  }
}
