package dev.iguazu.costing;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.BufferScan;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.CustomRelation;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Recursion;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.logical.Series;
import dev.iguazu.algebra.logical.SetOperation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.ColumnValues;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.costing.model.RowEstimator;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Estimates each logical operator from the estimates of its inputs. */
public final class Estimator {
  /** Estimates stop here, so that every cost stays finite. */
  public static final double MOST_ROWS = 1e100;

  // Guesses, for what only running the query could tell.
  private static final double ROUNDS = 10;
  private static final double ROWS_PER_ROUND = 100;
  private static final double SERIES_LENGTH = 1000;

  /** With so many places in its range for each value, a column is no longer addressed directly. */
  private static final double SPARSE = 128;

  private record Buffered(Estimate estimate, List<Column> fields) {}

  private final Map<Buffer, Buffered> buffers = new HashMap<>();
  private final Map<JoinGraph, JoinEstimator> byGraph =
      Collections.synchronizedMap(new IdentityHashMap<>());
  private final TableEstimator tables;
  private final Cardinalities cardinalities;
  private final RowHints hints;
  private final @Nullable RowEstimator users;

  public Estimator(
      Statistics statistics,
      Cardinalities cardinalities,
      RowHints hints,
      @Nullable RowEstimator users) {
    this.users = users;
    this.hints = hints;
    this.tables = new TableEstimator(statistics);
    this.cardinalities = cardinalities;
  }

  /** Keeps an estimate at one row or more, as zero would make all that follows it look free. */
  static double plausible(double rows) {
    return rows < 1 ? 1 : Math.min(rows, MOST_ROWS);
  }

  /** Says what a buffer will hold. It may be called only between searches. */
  public void expect(Buffer buffer, Estimate estimate, List<Column> fields) {
    buffers.put(buffer, new Buffered(estimate, fields));
  }

  public double rowsOf(Table table) {
    return tables.rows(table.name());
  }

  /** Estimates the rows of a table that pass some conditions. */
  public double rowsOf(ScannedColumns read, List<Scalar> conditions) {
    Scan scan = new Scan(read, "", conditions);
    return corrected(scan, filtered(scan)).rows();
  }

  /** Estimates how many different values some columns of a table take together. */
  public double distinctOf(ScannedColumns read, List<Column> columns) {
    return read.holdKey(columns)
        ? plausible(rowsOf(read.table()))
        : combinations(unfiltered(read, columns), columns);
  }

  /** Whether a column is known to have a good share of the integers or days in its range. */
  public boolean isDense(ScannedColumns read, Column column) {
    ColumnEstimate values = unfiltered(read, List.of(column)).of(column);
    return NumberLine.step(column.type()) == 1
        && values.max() - values.min() < SPARSE * values.distinct();
  }

  private Estimate unfiltered(ScannedColumns read, List<Column> columns) {
    return tables.unfiltered(new Scan(read.keeping(ColumnSet.of(columns)), "", List.of()));
  }

  /** Whether a table's rows are known to be stored in order of a column. */
  public boolean isStoredInOrder(ScannedColumns read, Column column) {
    return tables.sortedness(read.table().name(), read.definitionOf(column).name()) == 1;
  }

  /**
   * Analyses a graph. The very same graph must always come with the same estimates of its inputs.
   */
  public JoinEstimator forJoinsOf(JoinGraph graph, List<Estimate> inputs) {
    JoinEstimator known = byGraph.get(graph);
    if (known == null) {
      known =
          hints.estimatorOf(
              inputs, hinted -> new JoinEstimator(graph, inputs, cardinalities, users, hinted));
      byGraph.put(graph, known);
    }
    return known;
  }

  /** Estimates a join that is in no memo yet, from its inputs alone. */
  public static Estimate ofJoin(JoinGraph graph, List<Estimate> inputs) {
    return new JoinEstimator(graph, inputs, Cardinalities.NONE, null, List.of())
        .estimate(graph.columns());
  }

  public Estimate estimate(Relation operator, List<Estimate> inputs) {
    return switch (operator) {
      case Scan scan -> scan(scan);
      case Join join -> estimate(JoinGraph.of(join), inputs);
      case JoinGraph graph -> forJoinsOf(graph, inputs).estimate(graph.columns());
      default -> corrected(operator, builtIn(operator, inputs));
    };
  }

  private Estimate corrected(Relation operator, Estimate estimate) {
    RowEstimator asked = users;
    return asked == null
        ? estimate
        : estimate.withRows(ask(asked, "rowsOf", () -> asked.rowsOf(operator, estimate.rows())));
  }

  static double ask(RowEstimator asked, String method, DoubleSupplier question) {
    return plausible(
        UserFigures.checked(() -> "estimator " + asked.getClass().getName(), method, question));
  }

  private Estimate builtIn(Relation operator, List<Estimate> inputs) {
    return switch (operator) {
      case CustomRelation custom -> custom(custom, inputs);
      case ConstantRows constant -> unknown(constant.fields(), constant.rows().size());
      case BufferScan scan -> buffer(scan);
      case Series series -> series(inputs.getFirst(), series);
      case Window window ->
          widened(inputs.getFirst(), Lists.map(window.calls(), WindowCall::column), 1);
      case UnionAll union -> union(union, inputs);
      case SetOperation set -> setOperation(set, inputs.getFirst(), inputs.getLast());
      case Recursion loop ->
          unknown(loop.fields(), inputs.getFirst().rows() + ROUNDS * inputs.getLast().rows());
      case Filter filter -> filter(inputs.getFirst(), filter.conditions());
      case Project project -> project(inputs.getFirst(), project.assignments());
      case Aggregate aggregate -> aggregate(inputs.getFirst(), aggregate);
      case Limit limit -> limit(inputs.getFirst(), limit);
      case Placeholder placeholder ->
          throw new IllegalArgumentException("a placeholder has its estimate already");
      default -> throw new IllegalArgumentException(operator.getClass() + " must be lowered first");
    };
  }

  private Estimate filtered(Scan written) {
    Scan scan =
        Lists.ifChanged(
            written,
            written.conditions(),
            conditions -> Lists.mapKeepingIdentity(conditions, WrittenCall::approximated),
            written::withConditions);
    Estimate table = tables.unfiltered(scan);
    Estimate uniform = filter(table, scan.conditions());
    Map<Column, ColumnValues> values = tables.valuesOf(scan);
    return values.isEmpty() ? uniform : ScanEstimator.refine(scan, table, uniform, values);
  }

  private Estimate scan(Scan scan) {
    Estimate filtered = corrected(scan, filtered(scan));
    return filtered.withRows(
        hints.rowsOfScan(scan.alias(), cardinalities.rowsOr(scan.alias(), filtered.rows())));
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
    aggregate.keys().forEach(key -> columns.put(key, input.of(key).asKey(null)));
    aggregate
        .calls()
        .forEach(call -> columns.put(call.column(), ColumnEstimate.ofDistinct(groups)));
    return new Estimate(groups, columns, List.of(), input.aliases());
  }

  /** Estimates how many different values the columns take together, NULL being one. */
  public static double combinations(Estimate input, Collection<Column> columns) {
    return plausible(Math.min(Combinations.of(input, columns), input.rows()));
  }

  private static Estimate limit(Estimate input, Limit limit) {
    return input.withRows(
        plausible(Math.min(input.rows() - limit.offset(), (double) limit.count())));
  }

  private Estimate buffer(BufferScan scan) {
    Buffered known = buffers.get(scan.buffer());
    if (known == null) {
      return unknown(scan.fields(), ROWS_PER_ROUND);
    }
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    for (int i = 0; i < known.fields.size(); i++) {
      columns.put(scan.fields().get(i), known.estimate.of(known.fields.get(i)));
    }
    return new Estimate(known.estimate.rows(), columns, List.of(), List.of());
  }

  private static Estimate series(Estimate input, Series series) {
    double length =
        series.start() instanceof Literal(Long start, DataType ofStart)
                && series.stop() instanceof Literal(Long stop, DataType ofStop)
                && series.step() instanceof Literal(Long step, DataType ofStep)
                && step != 0
            ? ((double) stop - (double) start) / step + 1
            : SERIES_LENGTH;
    return widened(input, List.of(series.column()), length);
  }

  private static Estimate custom(CustomRelation custom, List<Estimate> inputs) {
    double rows =
        UserFigures.checked(
            () -> "operator " + custom.kind().name(),
            "rows",
            () -> custom.kind().rows(Lists.map(inputs, Estimate::rows)));
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    inputs.forEach(input ->
        input.columns().forEach((column, known) -> columns.put(column, known.asKey(null))));
    return widened(new Estimate(rows, columns, List.of(), List.of()), custom.added(), 1);
  }

  /** Takes half of the smaller side to be in the other, midway between none and all. */
  private static Estimate setOperation(SetOperation set, Estimate left, Estimate right) {
    double leftRows = set.all() ? left.rows() : combinations(left, set.left().fields());
    double rightRows = set.all() ? right.rows() : combinations(right, set.right().fields());
    double shared = Math.min(leftRows, rightRows) / 2;
    return left.withRows(
        plausible(set.kind() == SetOperation.Kind.INTERSECT ? shared : leftRows - shared));
  }

  private static Estimate union(UnionAll union, List<Estimate> inputs) {
    double rows = inputs.stream().mapToDouble(Estimate::rows).sum();
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    for (int field = 0; field < union.fields().size(); field++) {
      ColumnEstimate all = inputs.getFirst().of(union.branches().getFirst().fields().get(field));
      for (int branch = 1; branch < inputs.size(); branch++) {
        all = all.together(inputs.get(branch).of(union.branches().get(branch).fields().get(field)));
      }
      columns.put(union.fields().get(field), all);
    }
    return new Estimate(plausible(rows), columns, List.of(), List.of());
  }

  /**
   * Returns an estimate with each row repeated, and with more columns, of which nothing is known.
   */
  private static Estimate widened(Estimate input, List<Column> added, double repeats) {
    double rows = plausible(input.rows() * repeats);
    Map<Column, ColumnEstimate> columns = new HashMap<>(input.columns());
    added.forEach(column -> columns.put(column, ColumnEstimate.ofDistinct(rows)));
    return new Estimate(rows, columns, List.of(), input.aliases());
  }

  private static Estimate unknown(List<Column> columns, double rows) {
    return widened(new Estimate(1, Map.of(), List.of(), List.of()), columns, rows);
  }
}
