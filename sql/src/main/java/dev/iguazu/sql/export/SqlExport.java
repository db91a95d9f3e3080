package dev.iguazu.sql.export;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateStage;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.CustomOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.ReadBuffer;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.ExportedQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns each operator of a plan into a clause of a {@link Block}, from the leaves up. */
public final class SqlExport {
  private final Translation translation;
  private final Dialect dialect;
  private final Tables tables;
  private final Joins joins;
  private final List<String> with = new ArrayList<>();

  private SqlExport(PlanNode plan, Dialect dialect) {
    this.dialect = dialect;
    this.translation = new Translation(dialect);
    this.tables = new Tables(plan, translation);
    this.joins = new Joins(tables, translation);
  }

  /** Takes a plan that was made for the target. What cannot be written is refused by name. */
  public static ExportedQuery of(
      PlanNode plan, List<Query.Output> outputs, Ordering ordering, Target target) {
    return DeepStack.call(() -> {
      DeepStack.reachOperators(plan.nodes().size());
      return new SqlExport(plan, Dialect.of(target)).export(plan, outputs, ordering);
    });
  }

  private ExportedQuery export(PlanNode plan, List<Query.Output> outputs, Ordering ordering) {
    List<String> body =
        visit(plan)
            .select(
                Lists.map(outputs, Query.Output::column),
                Lists.map(outputs, output -> dialect.name(output.name())),
                !ordering.isAny(),
                translation);
    return new ExportedQuery(
        dialect.settings(plan),
        dialect.target == Target.POSTGRES
            ? HintPlanComment.of(plan, scan -> dialect.name(tables.aliasOf(scan)))
            : "",
        String.join("\n", Lists.concatenate(with, body)));
  }

  private Block visit(PlanNode node) {
    Block block =
        switch (node.operator()) {
          case TableScan scan -> tables.scan(node, scan);
          case ListRows list -> tables.list(list);
          case ReadBuffer read -> tables.read(read.buffer(), read.fields());
          case JoinOperator join ->
              joins.join(node, join, visit(node.input()), visit(node.right()));
          case Select select -> select(visit(node.input()), select.conditions());
          case Compute compute -> compute(visit(node.input()), compute.assignments());
          // The engine splits an aggregate, and moves rows, by itself.
          case AggregateStage stage when stage.isFinal() -> visit(node.input());
          case Exchange exchange -> visit(node.input());
          case AggregateOperator aggregate -> aggregate(visit(node.input()), aggregate);
          case SlideWindow window -> window(visit(node.input()), window);
          case Sort sort -> ordered(visit(node.input()), sort.ordering());
          case TopN top ->
              limited(ordered(visit(node.input()), top.ordering()), top.offset(), top.count());
          case Slice slice -> limited(visit(node.input()), slice.offset(), slice.count());
          case GenerateSeries series -> series(visit(node.input()), series);
          case Append append -> append(node, append);
          case Materialize fill -> materialize(node, fill);
          case Iterate loop -> iterate(node, loop);
          case CustomOperator custom ->
              throw dialect.refusal("the operator " + custom.algorithm().name());
          case PhysicalOperator other ->
              throw dialect.refusal("the operator " + other.getClass().getSimpleName());
        };
    block.columns = node.columns();
    return block;
  }

  /** Returns a block to which a clause after the given stage can be added. */
  private Block open(Block block, Block.Stage latest, List<? extends Scalar> read) {
    return block.isPast(latest) || !block.hasAtHand(read) ? tables.around(block) : block;
  }

  private Block select(Block input, List<Scalar> conditions) {
    Block block = open(input, Block.Stage.GROUPED, conditions);
    (block.isAggregated ? block.having : block.where).addAll(Lists.map(conditions, block::resolve));
    return block;
  }

  private Block compute(Block input, List<Assignment> assignments) {
    List<Scalar> computed =
        assignments.stream()
            .map(Assignment::value)
            .filter(value -> !(value instanceof Column))
            .toList();
    Block block = computed.isEmpty() ? input : open(input, Block.Stage.WINDOWED, computed);
    Map<Column, Scalar> values = new HashMap<>();
    assignments.forEach(each -> values.put(each.column(), block.resolve(each.value())));
    block.definitions.putAll(values);
    if (!computed.isEmpty()) {
      block.reach(Block.Stage.COMPUTED);
    }
    return block;
  }

  /** A key must be a plain column, so that the select list is seen to repeat it. */
  private Block aggregate(Block input, AggregateOperator aggregate) {
    boolean hasPlainKeys = Lists.all(aggregate.keys(), key -> input.resolve(key) instanceof Column);
    Block block =
        hasPlainKeys
            ? open(input, Block.Stage.COMPUTED, AggregateCall.argumentsOf(aggregate.calls()))
            : tables.around(input);
    Calls calls = new Calls(translation, block);
    Map<Column, Scalar> results = new HashMap<>();
    aggregate.calls().forEach(call -> results.put(call.column(), calls.aggregate(call)));
    block.definitions.putAll(results);
    block.groupBy.addAll(Lists.map(aggregate.keys(), block::resolve));
    block.order = Ordering.ANY;
    block.isAggregated = true;
    block.reach(Block.Stage.GROUPED);
    return block;
  }

  private Block window(Block input, SlideWindow window) {
    Block block = open(input, Block.Stage.COMPUTED, window.scalars());
    Calls calls = new Calls(translation, block);
    window
        .calls()
        .forEach(call -> block.definitions.put(call.column(), calls.window(window, call)));
    block.reach(Block.Stage.WINDOWED);
    return block;
  }

  private Block ordered(Block input, Ordering ordering) {
    Block block = open(input, Block.Stage.WINDOWED, List.of());
    block.order = ordering;
    return block;
  }

  private Block limited(Block input, long offset, long count) {
    Block block = open(input, Block.Stage.WINDOWED, List.of());
    // Spark counts rows in an int.
    if (dialect.target == Target.SPARK
        && offset + (count == Limit.ALL ? 0.0 : count) > Integer.MAX_VALUE) {
      throw dialect.refusal("a LIMIT or an OFFSET beyond " + Integer.MAX_VALUE);
    }
    block.limit =
        "LIMIT " + (count == Limit.ALL ? "ALL" : count) + (offset == 0 ? "" : " OFFSET " + offset);
    block.reach(Block.Stage.LIMITED);
    return block;
  }

  private Block series(Block input, GenerateSeries series) {
    Block block = open(input, Block.Stage.JOINED, series.scalars());
    tables.addSeries(block, series);
    block.order = Ordering.ANY;
    return block;
  }

  private Block append(PlanNode node, Append append) {
    List<Block> branches = Lists.map(node.inputs(), this::visit);
    return tables.derived(
        append.fields(), names -> union(branches, append.inputFields(), names, "UNION ALL"));
  }

  private List<String> union(
      List<Block> branches, List<List<Column>> fields, List<String> names, String operator) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < branches.size(); i++) {
      if (i > 0) {
        lines.add(operator);
      }
      lines.addAll(
          open(branches.get(i), Block.Stage.WINDOWED, List.of())
              .select(fields.get(i), names, false, translation));
    }
    return lines;
  }

  private Block materialize(PlanNode node, Materialize fill) {
    List<Column> fields = fill.inputFields();
    List<String> rows =
        visit(node.input()).select(fields, tables.fieldNames(fields.size()), false, translation);
    String opening = with.isEmpty() ? "WITH " : with.removeLast() + ", ";
    with.addAll(
        Block.enclosed(
            opening
                + tables.nameOf(fill.buffer())
                + (dialect.target == Target.SPARK ? " AS (" : " AS MATERIALIZED ("),
            rows,
            ")"));
    return visit(node.right());
  }

  private Block iterate(PlanNode node, Iterate loop) {
    long readers =
        node.right().nodes().stream()
            .filter(each ->
                each.operator() instanceof ReadBuffer read && read.buffer().equals(loop.buffer()))
            .count();
    if (dialect.target == Target.SPARK || readers > 1) {
      throw dialect.refusal(
          readers > 1 ? "a recursion whose step reads it twice" : "WITH RECURSIVE");
    }
    List<String> rounds =
        union(
            Lists.map(node.inputs(), this::visit),
            List.of(loop.anchorFields(), loop.stepFields()),
            tables.fieldNames(loop.fields().size()),
            loop.distinct() ? "UNION" : "UNION ALL");
    return tables.derived(
        loop.fields(),
        names ->
            Lists.concatenate(
                Block.enclosed(
                    "WITH RECURSIVE " + tables.nameOf(loop.buffer()) + " AS (", rounds, ")"),
                tables
                    .read(loop.buffer(), loop.fields())
                    .select(loop.fields(), names, false, translation)));
  }
}
