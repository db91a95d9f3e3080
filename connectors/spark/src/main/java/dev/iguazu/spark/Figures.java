package dev.iguazu.spark;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.costing.Estimator;
import dev.iguazu.costing.RowHints;
import dev.iguazu.costing.model.Cardinalities;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.ColumnStat;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.math.BigInt;

/**
 * What is known of the rows of one of Spark's plans: those of a table that pass some conditions.
 *
 * @param columns the statistics of that table, for any of its columns
 * @param largestTable the rows of the largest table below; infinite if one was never counted
 */
record Figures(
    double rows,
    Map<Column, ColumnStatistics> columns,
    List<Scalar> conditions,
    double largestTable) {
  /** Files are about this much smaller than the rows in them. */
  private static final double COMPRESSION = 3;

  private static final double SHARE_WITH_A_MATCH = 0.5;

  /** Estimates any plan but a tree of inner joins, given its inputs. */
  static Optional<Figures> of(LogicalPlan plan, List<Figures> inputs) {
    if (inputs.isEmpty()) {
      return ofTable(plan);
    }
    Figures input = inputs.getFirst();
    return Optional.of(
        switch (plan) {
          case Filter filter ->
              new Figures(
                  input.rows,
                  input.columns,
                  Lists.concatenate(
                      input.conditions,
                      Lists.map(
                          Scala.list(filter.splitConjunctivePredicates(filter.condition())),
                          Expressions::condition)),
                  input.largestTable);
          case Project project -> input.renamed(Scala.list(project.projectList()));
          case Aggregate groups ->
              joined(inputs, input.groups(groups))
                  .renamed(Scala.list(groups.aggregateExpressions()));
          case Union union -> joined(inputs, inputs.stream().mapToDouble(Figures::passing).sum());
          case Join join when join.output().size() == join.left().output().size() ->
              joined(inputs, input.passing() * SHARE_WITH_A_MATCH);
          default -> {
            double most =
                Scala.optional(plan.maxRows())
                    .map(limit -> ((Number) limit).doubleValue())
                    .orElse(Double.MAX_VALUE);
            double rows = inputs.stream().mapToDouble(Figures::passing).max().orElseThrow();
            // Nothing is known of how many rows an operator such as explode() may add.
            yield new Figures(
                Math.min(rows, most),
                joined(inputs, rows).columns,
                List.of(),
                most == Double.MAX_VALUE ? Double.POSITIVE_INFINITY : most);
          }
        });
  }

  /** Spark keeps what ANALYZE TABLE has found from its plans unless its own optimizer is on. */
  private static Optional<Figures> ofTable(LogicalPlan table) {
    Optional<CatalogTable> declared =
        table instanceof LogicalRelation files
            ? Scala.optional(files.catalogTable())
            : table instanceof HiveTableRelation hive
                ? Optional.of(hive.tableMeta())
                : Optional.empty();
    Statistics known =
        declared
            .flatMap(each -> Scala.optional(each.stats()))
            .map(stats -> stats.toPlanStats(table.output(), true))
            .orElseGet(table::stats);
    Optional<Double> counted = Scala.optional(known.rowCount()).map(BigInt::doubleValue);
    if (counted.isEmpty()
        && known.sizeInBytes().doubleValue() >= (double) table.conf().defaultSizeInBytes()) {
      return Optional.empty();
    }
    double rows =
        counted.orElse(
            COMPRESSION
                * known.sizeInBytes().doubleValue()
                / Math.max(1, table.schema().defaultSize()));
    Map<Column, ColumnStatistics> columns = new HashMap<>();
    for (Attribute attribute : Scala.list(table.output())) {
      Scala.optional(known.attributeStats().get(attribute))
          .ifPresent(column ->
              columns.put(Expressions.column(attribute), statisticsOf(attribute, column, rows)));
    }
    return Optional.of(
        new Figures(rows, columns, List.of(), counted.orElse(Double.POSITIVE_INFINITY)));
  }

  private static ColumnStatistics statisticsOf(
      Attribute attribute, ColumnStat column, double rows) {
    return new ColumnStatistics(
        Scala.optional(column.distinctCount()).map(BigInt::doubleValue).orElse(null),
        Scala.optional(column.nullCount())
            .map(nulls -> Math.min(1, nulls.doubleValue() / Math.max(1, rows)))
            .orElse(null),
        Scala.optional(column.min())
            .map(least -> Expressions.valueOf(least, attribute.dataType()))
            .orElse(null),
        Scala.optional(column.max())
            .map(most -> Expressions.valueOf(most, attribute.dataType()))
            .orElse(null));
  }

  /** Returns the figures of so many rows with the columns of some inputs. */
  static Figures joined(List<Figures> inputs, double rows) {
    Map<Column, ColumnStatistics> columns = new HashMap<>();
    inputs.forEach(input -> columns.putAll(input.columns));
    return new Figures(
        rows,
        columns,
        List.of(),
        inputs.stream().mapToDouble(Figures::largestTable).max().orElseThrow());
  }

  private Figures renamed(List<NamedExpression> outputs) {
    Map<Column, ColumnStatistics> all = new HashMap<>(columns);
    for (NamedExpression output : outputs) {
      if (output instanceof Alias alias && alias.child() instanceof Attribute source) {
        all.put(Expressions.column(alias.toAttribute()), statisticsOf(Expressions.column(source)));
      }
    }
    return new Figures(rows, all, conditions, largestTable);
  }

  ColumnStatistics statisticsOf(Column column) {
    return columns.getOrDefault(column, ColumnStatistics.UNKNOWN);
  }

  private double groups(Aggregate aggregate) {
    double groups = 1;
    for (Column key : Expressions.columnsOf(Scala.list(aggregate.groupingExpressions()))) {
      groups *= Objects.requireNonNullElse(statisticsOf(key).distinct(), rows);
    }
    return Math.min(groups, passing());
  }

  /** Estimates how many of the rows pass the conditions. */
  private double passing() {
    Scan scan = scan("", List.of());
    Map<String, TableStatistics> only = Map.of("", statisticsOf(scan, this::statisticsOf));
    return new Estimator(
            new dev.iguazu.algebra.statistics.Statistics(only),
            Cardinalities.NONE,
            RowHints.among(List.of()),
            null)
        .rowsOf(scan.read(), conditions);
  }

  /** Returns the scan of a table of a name, with these columns and those of the conditions. */
  Scan scan(String name, List<Column> wanted) {
    List<Column> read = List.copyOf(ColumnSet.readBy(conditions).union(wanted));
    Table table =
        new Table(
            name,
            Lists.map(read, column -> new ColumnDefinition(column.name(), column.type(), true)));
    Map<Column, Integer> ordinals = new HashMap<>();
    read.forEach(column -> ordinals.put(column, ordinals.size()));
    return new Scan(ScannedColumns.of(table, ordinals), name, conditions);
  }

  TableStatistics statisticsOf(Scan scan, Function<Column, ColumnStatistics> known) {
    return new TableStatistics(
        rows, scan.columns().stream().collect(Collectors.toMap(Column::name, known)));
  }
}
