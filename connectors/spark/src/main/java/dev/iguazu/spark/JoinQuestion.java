package dev.iguazu.spark;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.planner.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Puts a tree of joins to Iguazu, with a table for each input that is named by its position. */
final class JoinQuestion {
  /**
   * Spark's statistics do not show skew, yet a join of two columns that repeat is far larger if
   * they favour the same values. So such a column counts as having so many times fewer.
   */
  private static final double ALLOWANCE_FOR_SKEW = 4;

  private JoinQuestion() {}

  static Request of(InnerJoins tree, List<Figures> figures) {
    List<Scalar> conditions = Lists.map(tree.conditions(), Expressions::condition);
    List<List<Column>> columns =
        Lists.map(
            tree.inputs(), input -> Lists.map(Scala.list(input.output()), Expressions::column));
    Map<Column, Double> keySizes = guessDistinct(conditions, columns, figures);
    Map<String, TableStatistics> statistics = new HashMap<>();
    Relation joined = null;
    for (int position = 0; position < figures.size(); position++) {
      Figures input = figures.get(position);
      Scan scan = input.scan(String.valueOf(position), columns.get(position));
      statistics.put(
          scan.alias(),
          input.statisticsOf(
              scan,
              column ->
                  keySizes.containsKey(column)
                      ? asKey(input.statisticsOf(column), input.rows(), keySizes.get(column))
                      : input.statisticsOf(column)));
      joined = joined == null ? scan : new Join(joined, scan, List.of());
    }
    Query query =
        new Query(Filter.over(requireNonNull(joined), conditions), List.of(), Ordering.ANY);
    return Request.ofBound(query, new Statistics(statistics));
  }

  private static ColumnStatistics asKey(ColumnStatistics known, double rows, double guess) {
    double distinct = Objects.requireNonNullElse(known.distinct(), guess);
    return new ColumnStatistics(
        2 * distinct < rows ? distinct / ALLOWANCE_FOR_SKEW : distinct,
        known.nullFraction(),
        known.min(),
        known.max());
  }

  /** Where values were not counted, the smaller side of an equality is taken to hold a key. */
  private static Map<Column, Double> guessDistinct(
      List<Scalar> conditions, List<List<Column>> columns, List<Figures> figures) {
    Map<Column, Double> rows = new HashMap<>();
    for (int position = 0; position < figures.size(); position++) {
      for (Column column : columns.get(position)) {
        rows.put(column, figures.get(position).rows());
      }
    }
    Map<Column, Double> guesses = new HashMap<>();
    for (Scalar condition : conditions) {
      if (condition instanceof Comparison comparison && comparison.isKey()) {
        double least =
            condition.columns().stream()
                .mapToDouble(column -> rows.getOrDefault(column, 1.0))
                .min()
                .orElse(1);
        condition.columns().forEach(column -> guesses.merge(column, least, Math::min));
      }
    }
    return guesses;
  }
}
