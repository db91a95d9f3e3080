package dev.iguazu.stress.search;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Layout;
import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateStage;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.ReadBuffer;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Unkeyed;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.engine.Session;
import dev.iguazu.executor.Executor;
import dev.iguazu.executor.Result;
import dev.iguazu.stress.oracle.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Runs a plan for a cluster, one operator and one node at a time. */
final class ImaginedCluster {
  /** For each node, its rows. On {@code isReplicated}, each has all. */
  private record Shares(
      List<Column> columns, List<List<List<Literal>>> byNode, boolean isReplicated) {}

  private final int nodes;
  private final Executor executor;
  private final Session tables;
  private final Map<Buffer, Shares> buffers = new HashMap<>();

  ImaginedCluster(int nodes, Executor executor, Session tables) {
    this.nodes = nodes;
    this.executor = executor;
    this.tables = tables;
  }

  /** Returns what reaches the first node. */
  List<List<Object>> run(PlanNode plan, List<Column> outputs) {
    return Lists.map(
        keeping(run(plan), outputs).byNode.getFirst(),
        row -> row.stream().map(Literal::value).toList());
  }

  private Shares run(PlanNode node) {
    return switch (node.operator()) {
      case TableScan scan -> onEachNode(new Select(scan.conditions()), node, List.of(stored(scan)));
      case ListRows list -> dealt(list.fields(), list.rows(), _ -> 0);
      case Exchange exchange -> move(exchange, run(node.input()));
      // The first stage is left to the last, which must still find each group on one node.
      case AggregateStage stage -> stage.isFinal() ? finish(stage, node) : run(node.input());
      case Materialize fill -> {
        buffers.put(fill.buffer(), keeping(run(node.input()), fill.inputFields()));
        yield run(node.right());
      }
      case ReadBuffer read ->
          new Shares(
              read.fields(),
              buffers.get(read.buffer()).byNode,
              buffers.get(read.buffer()).isReplicated);
      default -> onEachNode(node.operator(), node, Lists.map(node.inputs(), this::run));
    };
  }

  private Shares finish(AggregateStage stage, PlanNode node) {
    return onEachNode(
        new HashAggregate(stage.keys(), stage.calls()), node, List.of(run(node.input())));
  }

  private Shares stored(TableScan scan) {
    Layout layout = scan.table().layout();
    List<Column> columns = new ArrayList<>();
    for (ColumnDefinition each : scan.table().columns()) {
      List<Column> read = scan.read().leading(List.of(each.name()));
      columns.add(
          read.isEmpty()
              ? new Column(Long.MAX_VALUE - columns.size(), "", each.name(), each.type())
              : read.getFirst());
    }
    List<List<Literal>> rows =
        Lists.map(Rows.of(tables, "TABLE " + scan.table()), row -> literals(row, columns));
    List<Scalar> key =
        Lists.map(layout.distributionKey(), name -> columns.get(scan.table().ordinal(name)));
    return layout.isReplicated()
        ? new Shares(columns, Collections.nCopies(nodes, rows), true)
        : dealt(
            columns,
            rows,
            key.isEmpty()
                ? row -> Math.floorMod(System.identityHashCode(row), nodes)
                : nodeOf(key, columns));
  }

  private static List<Literal> literals(List<Object> row, List<Column> columns) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> new Literal(row.get(i), columns.get(i).type()))
        .toList();
  }

  /** Values that are equal have the same hash. */
  private ToIntFunction<List<Literal>> nodeOf(List<Scalar> key, List<Column> columns) {
    return row ->
        Math.floorMod(
            Lists.map(
                    key,
                    part ->
                        switch (Interpreter.evaluate(
                            part, column -> row.get(columns.indexOf(column)).value())) {
                          case null -> 0;
                          case Double real -> real + 0.0;
                          case Interval interval -> interval.span();
                          case Object other -> other;
                        })
                .hashCode(),
            nodes);
  }

  private Shares dealt(
      List<Column> columns, List<List<Literal>> rows, ToIntFunction<List<Literal>> nodeOf) {
    return new Shares(
        columns,
        IntStream.range(0, nodes)
            .mapToObj(node -> rows.stream().filter(row -> nodeOf.applyAsInt(row) == node).toList())
            .toList(),
        false);
  }

  private Shares move(Exchange exchange, Shares input) {
    List<List<Literal>> all =
        input.isReplicated
            ? input.byNode.getFirst()
            : input.byNode.stream().flatMap(List::stream).toList();
    if (exchange.to().equals(Unkeyed.REPLICATED)) {
      return new Shares(input.columns, Collections.nCopies(nodes, all), true);
    }
    Shares moved =
        dealt(
            input.columns,
            all,
            exchange.key().isEmpty() ? _ -> 0 : nodeOf(exchange.key(), input.columns));
    return exchange.merged().isAny()
        ? moved
        : onEachNode(new Sort(exchange.merged()), input.columns, List.of(moved));
  }

  private static Shares keeping(Shares all, List<Column> columns) {
    return new Shares(
        columns,
        Lists.map(
            all.byNode,
            rows ->
                Lists.map(
                    rows,
                    row -> Lists.map(columns, column -> row.get(all.columns.indexOf(column))))),
        all.isReplicated);
  }

  private Shares onEachNode(PhysicalOperator operator, PlanNode node, List<Shares> inputs) {
    return onEachNode(operator, List.copyOf(node.columns()), inputs);
  }

  private Shares onEachNode(PhysicalOperator operator, List<Column> columns, List<Shares> inputs) {
    boolean isReplicated = Lists.all(inputs, Shares::isReplicated);
    List<List<List<Literal>>> byNode = new ArrayList<>();
    for (int node = 0; node < nodes; node++) {
      int own = node;
      List<PlanNode> shares =
          Lists.map(
              inputs,
              input ->
                  new PlanNode(
                      new ListRows(input.columns, input.byNode.get(own)),
                      List.of(),
                      ColumnSet.of(input.columns),
                      1,
                      0));
      // A node that has no part in an aggregate without keys does not give its one row.
      boolean isIdle =
          node > 0
              && !isReplicated
              && operator instanceof HashAggregate
              && inputs.getFirst().byNode.get(node).isEmpty();
      Result rows =
          executor.execute(
              new PlanNode(operator, shares, ColumnSet.of(columns), 1, 0), columns, _ -> null);
      byNode.add(
          IntStream.range(0, isIdle ? 0 : rows.rowCount())
              .mapToObj(row -> literals(rows.row(row), columns))
              .toList());
    }
    return new Shares(columns, byNode, isReplicated);
  }
}
