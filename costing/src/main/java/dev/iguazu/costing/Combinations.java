package dev.iguazu.costing;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.algebra.type.TypeKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Estimates how many different values some columns can take together, however many rows there are.
 */
final class Combinations {
  private Combinations() {}

  /** Takes the columns of different tables as independent. */
  static double of(Estimate input, Collection<Column> columns) {
    Map<String, List<Column>> byTable = new TreeMap<>();
    for (Column column : columns) {
      byTable.computeIfAbsent(column.qualifier(), unused -> new ArrayList<>()).add(column);
    }
    double all = 1;
    for (List<Column> ofTable : byTable.values()) {
      all *= inOneTable(input, ofTable);
    }
    return all;
  }

  /**
   * Texts tend to imply each other, as a city does its country, so all but the finest count by
   * their square root.
   */
  private static double inOneTable(Estimate input, List<Column> columns) {
    double numbers = 1;
    double texts = 1;
    double finestText = 1;
    double rows = 0;
    for (Column column : columns) {
      ColumnEstimate estimate = input.of(column);
      double values = estimate.distinct() + (estimate.nullFraction() > 0 ? 1 : 0);
      if (column.type().kind() == TypeKind.TEXT) {
        texts *= values;
        finestText = Math.max(finestText, values);
      } else {
        numbers *= values;
      }
      rows = Math.max(rows, estimate.tableRows());
    }
    return Math.min(numbers * Math.sqrt(texts * finestText), Math.max(1, rows));
  }
}
