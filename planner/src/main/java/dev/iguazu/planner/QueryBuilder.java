package dev.iguazu.planner;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.binder.Scalars;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the columns and expressions of one query that is built in code, with the types and
 * conversions that SQL would give them. The operators are the records of {@code
 * dev.iguazu.algebra.logical}. An operand is a {@link Scalar}, or a value as {@link
 * PreparedQuery#with} takes them. For one thread at a time.
 */
public final class QueryBuilder {
  private final Catalog catalog;
  private final Map<String, Scan> scans = new HashMap<>();
  private long columns;

  public QueryBuilder(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Reads all columns of a table, of which the planner keeps those that are used. */
  public Scan scan(String table, String alias) {
    Schema schema = catalog.schema();
    Table found =
        schema
            .table(table)
            .or(() -> schema.undeclaredTable(table))
            .orElseThrow(() -> new IguazuException("table \"" + table + "\" does not exist"));
    Map<Column, Integer> ordinals = new HashMap<>();
    for (ColumnDefinition column : found.columns()) {
      ordinals.put(new Column(columns++, alias, column.name(), column.type()), ordinals.size());
    }
    Scan scan = new Scan(ScannedColumns.of(found, ordinals), alias, List.of());
    if (scans.putIfAbsent(alias, scan) != null) {
      throw new IguazuException("the alias \"" + alias + "\" is used twice");
    }
    return scan;
  }

  /** Returns a column of the scan with an alias. */
  public Column column(String alias, String name) {
    Scan scan = scans.get(alias);
    List<Column> found = scan == null ? List.of() : scan.read().leading(List.of(name));
    if (found.isEmpty()) {
      throw new IguazuException("no scan has the column " + alias + "." + name);
    }
    return found.getFirst();
  }

  /** Makes a column for an operator to fill. */
  public Column newColumn(String name, DataType type) {
    return new Column(columns++, "", name, type);
  }

  /** Gives a value a new column, for a projection. */
  public Assignment assign(String name, Scalar value) {
    return new Assignment(newColumn(name, value.type()), value);
  }

  public Scalar compare(
      @Nullable Object left, Comparison.Operator operator, @Nullable Object right) {
    return Scalars.compare(operator, operand(left), operand(right));
  }

  public Scalar calculate(
      @Nullable Object left, Arithmetic.Operator operator, @Nullable Object right) {
    return Scalars.calculate(operator, operand(left), operand(right));
  }

  /** Calls a built-in function, or one of the catalog. */
  public Scalar call(String function, @Nullable Object... arguments) {
    return Scalars.call(catalog.schema(), function, operands(arguments));
  }

  /** Makes an aggregate whose result is a new column. A COUNT of nothing counts rows. */
  public AggregateCall aggregate(
      String name, AggregateCall.Kind kind, @Nullable Object... arguments) {
    return Scalars.aggregate(kind, operands(arguments), type -> newColumn(name, type));
  }

  /** Finishes the query, with the columns to give and the order of the rows. */
  public Request select(Relation rows, List<Column> outputs, SortKey... order) {
    List<Query.Output> named =
        Lists.map(outputs, column -> new Query.Output(column.name(), column));
    return Request.of(new Query(rows, named, new Ordering(List.of(order)))).withCatalog(catalog);
  }

  private static List<Scalar> operands(@Nullable Object[] values) {
    return Arrays.stream(values).map(QueryBuilder::operand).toList();
  }

  private static Scalar operand(@Nullable Object value) {
    return value instanceof Scalar scalar ? scalar : Scalars.literal(value);
  }
}
