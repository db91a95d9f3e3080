package dev.iguazu.costing;

import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.type.TypeKind;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Estimates each logical operator from the estimates of its inputs. */
public final class Estimator {
  /** Estimates stop here, so that every cost stays finite. */
  static final double MOST_ROWS = 1e100;

  private final TableEstimator tables;
  private final Cardinalities cardinalities;

  public Estimator(Statistics statistics, Cardinalities cardinalities) {
    this.tables = new TableEstimator(statistics);
    this.cardinalities = cardinalities;
  }

  /** Keeps an estimate at one row or more, as zero would make all that follows it look free. */
  static double plausible(double rows) {
    return rows < 1 ? 1 : Math.min(rows, MOST_ROWS);
  }

  public double rowsOf(Table table) {
    return tables.rows(table.name());
  }

  public JoinEstimator forJoinsOf(JoinGraph graph, List<Estimate> inputs) {
    return new JoinEstimator(graph, inputs, cardinalities);
  }

  public Estimate estimate(Relation operator, List<Estimate> inputs) {
    return switch (operator) {
      case Scan scan -> scan(scan);
      case ConstantRows row -> new Estimate(1, Map.of(), List.of(), List.of());
      case Filter filter -> filter(inputs.getFirst(), filter.conditions());
      case Project project -> project(inputs.getFirst(), project.assignments());
      case Join join -> estimate(JoinGraph.of(join), inputs);
      case JoinGraph graph -> forJoinsOf(graph, inputs).estimate(graph.columns());
      case Aggregate aggregate -> aggregate(inputs.getFirst(), aggregate);
      case Limit limit -> limit(inputs.getFirst(), limit);
      case Placeholder placeholder ->
          throw new IllegalArgumentException("a placeholder has its estimate already");
      default -> throw new UnsupportedOperationException("TODO");
    };
  }

  private Estimate scan(Scan scan) {
    Estimate filtered = filter(tables.unfiltered(scan), scan.conditions());
    return filtered.withRows(cardinalities.rowsOr(scan.alias(), filtered.rows()));
  }

  private static Estimate filter(Estimate input, List<Scalar> conditions) {
    Selectivity selectivity = new Selectivity(input::of);
    double rows = plausible(input.rows() * selectivity.assume(conditions));
    Map<Column, ColumnEstimate> columns = input.columns();
    if (!selectivity.narrowed().isEmpty()) {
      columns = new HashMap<>(columns);
      columns.putAll(selectivity.narrowed());
    }
    return new Estimate(rows, columns, input.keys(), input.aliases());
  }

  private static Estimate project(Estimate input, List<Assignment> assignments) {
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    for (Assignment assignment : assignments) {
      columns.put(assignment.column(), computed(input, assignment.value()));
    }
    return new Estimate(input.rows(), columns, input.keys(), input.aliases());
  }

  private static ColumnEstimate computed(Estimate input, Scalar value) {
    if (value instanceof Column column) {
      return input.of(column);
    }
    boolean isBoolean = value.type().kind() == TypeKind.BOOLEAN;
    return ColumnEstimate.ofDistinct(isBoolean ? 2 : combinations(input, value.columns()));
  }

  private static Estimate aggregate(Estimate input, Aggregate aggregate) {
    double groups = combinations(input, aggregate.keys());
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    aggregate.keys().forEach(key -> columns.put(key, input.of(key)));
    aggregate
        .calls()
        .forEach(call -> columns.put(call.column(), ColumnEstimate.ofDistinct(groups)));
    return new Estimate(groups, columns, List.of(), input.aliases());
  }

  /** Estimates how many different values the columns take together, NULL being one. */
  private static double combinations(Estimate input, Collection<Column> columns) {
    double combinations = 1;
    for (Column column : columns) {
      ColumnEstimate estimate = input.of(column);
      combinations *= estimate.distinct() + (estimate.nullFraction() > 0 ? 1 : 0);
    }
    return plausible(Math.min(combinations, input.rows()));
  }

  private static Estimate limit(Estimate input, Limit limit) {
    return input.withRows(
        plausible(Math.min(input.rows() - limit.offset(), (double) limit.count())));
  }
}
