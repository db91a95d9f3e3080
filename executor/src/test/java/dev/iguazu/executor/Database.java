package dev.iguazu.executor;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.storage.ColumnBuilder;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tables for one test, both stored and as boxed rows, and plan nodes over them. */
final class Database {
  private final Map<String, StoredTable> stored = new HashMap<>();
  private final Map<String, List<Map<Column, Object>>> boxed = new HashMap<>();
  private long nextId;

  Column newColumn(DataType type) {
    nextId++;
    return new Column(nextId, "", "c" + nextId, type);
  }

  /** Adds a table of random rows, and returns its scan. */
  PlanNode table(int rowCount, List<DataType> types, RandomValues values) {
    return table(rowCount, types, (_, type) -> values.next(type));
  }

  /** Adds a table of one bigint column, and returns its scan. */
  PlanNode numbers(int rowCount, IntToLongFunction value) {
    return table(rowCount, List.of(DataType.BIGINT), (row, _) -> value.applyAsLong(row));
  }

  PlanNode table(int rowCount, List<DataType> types, BiFunction<Integer, DataType, Object> value) {
    List<Map<Column, Object>> rows =
        Stream.<Map<Column, Object>>generate(HashMap::new).limit(rowCount).toList();
    List<Column> columns = types.stream().map(this::newColumn).toList();
    Map<String, StoredColumn> data = new HashMap<>();
    for (Column column : columns) {
      ColumnBuilder builder = new ColumnBuilder(column.type());
      for (int row = 0; row < rowCount; row++) {
        rows.get(row).put(column, value.apply(row, column.type()));
        builder.append(rows.get(row).get(column));
      }
      data.put(column.name(), builder.build());
    }
    String name = "t" + stored.size();
    stored.put(name, new StoredTable(rowCount, data));
    boxed.put(name, rows);
    List<ColumnDefinition> definitions =
        columns.stream().map(c -> new ColumnDefinition(c.name(), c.type(), true)).toList();
    Table table = new Table(name, definitions, List.of(), List.of());
    Map<Column, Integer> ordinals =
        columns.stream().collect(Collectors.toMap(c -> c, columns::indexOf));
    return node(new TableScan(ScannedColumns.of(table, ordinals), name, List.of()), columns);
  }

  StoredTable stored(String name) {
    return stored.get(name);
  }

  List<Map<Column, Object>> rows(String name) {
    return boxed.get(name);
  }

  static PlanNode node(PhysicalOperator operator, Collection<Column> columns, PlanNode... inputs) {
    return new PlanNode(operator, List.of(inputs), ColumnSet.of(columns), 0, 0);
  }

  /** Returns a node that passes on all the columns of its inputs. */
  static PlanNode over(PhysicalOperator operator, PlanNode... inputs) {
    return node(
        operator, Stream.of(inputs).flatMap(input -> input.columns().stream()).toList(), inputs);
  }

  static PlanNode where(PlanNode scan, Scalar... conditions) {
    TableScan all = (TableScan) scan.operator();
    return node(new TableScan(all.read(), all.alias(), List.of(conditions)), scan.columns());
  }

  static Column column(PlanNode node, int index) {
    return List.copyOf(node.columns()).get(index);
  }

  static Literal bigint(long value) {
    return new Literal(value, DataType.BIGINT);
  }

  /** Returns a node that computes one scalar. */
  PlanNode compute(Scalar value, PlanNode input) {
    Column column = newColumn(value.type());
    return node(
        new PhysicalOperator.Compute(List.of(new Assignment(column, value))),
        List.of(column),
        input);
  }

  /** Returns a node that counts its input's rows. */
  PlanNode count(PlanNode input) {
    AggregateCall call =
        new AggregateCall(newColumn(DataType.BIGINT), AggregateCall.Kind.COUNT, List.of());
    return node(
        new PhysicalOperator.HashAggregate(List.of(), List.of(call)),
        List.of(call.column()),
        input);
  }
}
