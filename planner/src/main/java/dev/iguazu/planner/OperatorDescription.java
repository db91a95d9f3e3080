package dev.iguazu.planner;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.IndexAccess;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.*;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateStage;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.CustomOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.physical.PhysicalOperator.GroupJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.ReadBuffer;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.Unkeyed;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.SqlText;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What an operator does, in SQL, for every rendering of a plan to lay out in its own way.
 *
 * @param clauses none of which is empty
 * @param offset the rows that the operator skips
 * @param limit the most rows that it passes on, or {@link Limit#ALL}
 */
record OperatorDescription(String name, List<Clause> clauses, long offset, long limit) {
  /** The lists that an operator can have, with their key in JSON and their wording in text. */
  enum Part {
    JOIN_KEYS("keys", "on ", " AND "),
    GROUPING_KEYS("keys", "by ", ", "),
    GROUPS("groups", "by ", ", "),
    INDEX("index", "using ", ""),
    REDUCED("reducedOn", "reduced on ", ", "),
    PARTITIONS("partitions", "reading ", ", "),
    PRUNED("prunedByJoinOn", "pruned by join on ", ", "),
    WEIGHTS("weights", "weighted by ", ", "),
    COUNT("count", "counting ", ""),
    PREDICATES("predicates", "where ", " AND "),
    ARGUMENTS("arguments", "of ", ", "),
    TEST("test", "testing ", ""),
    MARK("mark", "as ", ""),
    BUFFER("buffer", "", ""),
    FIELDS("fields", "giving ", ", "),
    VALUES("values", "from ", ", "),
    PARTITION("partition", "per ", ", "),
    FUNCTIONS("functions", "computing ", ", "),
    AGGREGATES("aggregates", "computing ", ", "),
    ASSIGNMENTS("assignments", "", ", "),
    ORDER("order", "by ", ", ");

    final String key;
    final String introduction;
    final String separator;

    Part(String key, String introduction, String separator) {
      this.key = key;
      this.introduction = introduction;
      this.separator = separator;
    }
  }

  /** One list of an operator. Its items keep their meaning when they are joined. */
  record Clause(Part part, List<String> items) {}

  static OperatorDescription of(PhysicalOperator operator) {
    List<Clause> clauses =
        switch (operator) {
          case TableScan scan ->
              List.of(
                  clause(Part.INDEX, Lists.ofNullable(scan.access()), OperatorDescription::textOf),
                  order(scan.ordering()),
                  predicates(scan.conditions()),
                  clause(Part.REDUCED, scan.reducedOn(), SqlText::of),
                  clause(
                      Part.PARTITIONS,
                      scan.pruning() == null ? List.of() : scan.pruning().kept(),
                      Partition::name),
                  clause(
                      Part.PRUNED,
                      scan.pruning() == null ? List.of() : scan.pruning().byJoinOn(),
                      SqlText::of));
          case Exchange exchange ->
              List.of(
                  clause(Part.GROUPING_KEYS, exchange.key(), SqlText::of),
                  order(exchange.merged()));
          case MultiwayJoin join ->
              List.of(
                  clause(
                      Part.JOIN_KEYS,
                      join.variables(),
                      equal -> String.join(" = ", Lists.map(equal, SqlText::of))),
                  clause(Part.WEIGHTS, join.weights(), SqlText::of),
                  clause(Part.COUNT, Lists.ofNullable(join.count()), SqlText::of));
          case GroupJoin groups ->
              Lists.concatenate(
                  joining(groups.join()),
                  List.of(
                      clause(Part.GROUPS, groups.keys(), SqlText::of), aggregates(groups.calls())));
          case ListRows list -> List.of(fields(list.fields()), values(list));
          case ReadBuffer read -> List.of(buffer(read.buffer()), fields(read.fields()));
          case Select select -> List.of(predicates(select.conditions()));
          case Compute compute -> List.of(assignments(compute.assignments()));
          case JoinOperator join -> joining(join);
          case AggregateOperator aggregate -> grouping(aggregate.keys(), aggregate.calls());
          case Sort sort -> List.of(order(sort.ordering()));
          case TopN top -> List.of(order(top.ordering()));
          case Slice unused -> List.of();
          case SlideWindow window ->
              List.of(
                  clause(Part.PARTITION, window.partition(), SqlText::of),
                  order(window.ordering()),
                  clause(
                      Part.FUNCTIONS,
                      window.calls(),
                      call -> SqlText.of(call) + " AS " + SqlText.of(call.column())));
          case GenerateSeries series -> List.of(series(series));
          case CustomOperator custom ->
              List.of(
                  clause(Part.ARGUMENTS, custom.arguments(), SqlText::of),
                  fields(custom.added()),
                  order(custom.delivered()));
          case Append append -> List.of(fields(append.fields()));
          case Materialize materialize -> List.of(buffer(materialize.buffer()));
          case Iterate iterate -> List.of(buffer(iterate.buffer()), fields(iterate.fields()));
        };
    String name = nameOf(operator);
    List<Clause> present = clauses.stream().filter(clause -> !clause.items.isEmpty()).toList();
    return switch (operator) {
      case TopN top -> new OperatorDescription(name, present, top.offset(), top.count());
      case Slice slice -> new OperatorDescription(name, present, slice.offset(), slice.count());
      default -> new OperatorDescription(name, present, 0, Limit.ALL);
    };
  }

  private static String nameOf(PhysicalOperator operator) {
    String name = operator.getClass().getSimpleName();
    return switch (operator) {
      case HashJoin join when join.isPartitioned() ->
          "PartitionedHash" + wordFor(join.type().kind()) + "Join";
      case JoinOperator join -> name.replace("Join", wordFor(join.type().kind()) + "Join");
      case GroupJoin groups -> name.replace("Join", wordFor(groups.join().type().kind()) + "Join");
      case TableScan scan when scan.access() instanceof IndexAccess.Range ->
          scan.isIndexOnly() ? "IndexOnlyScan" : "IndexScan";
      case TableScan scan when scan.access() != null -> "BitmapScan";
      case AggregateStage stage -> stage.isFinal() ? "FinalAggregate" : "PartialAggregate";
      case Exchange exchange ->
          switch (exchange.to()) {
            case Unkeyed.SINGLE -> "Gather";
            case Unkeyed.REPLICATED -> "Broadcast";
            default -> "Redistribute";
          };
      case CustomOperator custom -> custom.algorithm().name();
      case Iterate iterate when iterate.distinct() -> name + "Distinct";
      default -> name;
    };
  }

  private static String wordFor(JoinKind kind) {
    return switch (kind) {
      case INNER -> "";
      case LEFT -> "Left";
      case FULL -> "Full";
      case SEMI -> "Semi";
      case ANTI -> "Anti";
      case MARK -> "Mark";
      case NULL_AWARE_ANTI -> "NullAwareAnti";
      case RIGHT -> "Right";
      case RIGHT_SEMI -> "RightSemi";
      case RIGHT_ANTI -> "RightAnti";
    };
  }

  private static List<Clause> joining(JoinOperator join) {
    Column mark = join.type().mark();
    return List.of(
        clause(Part.JOIN_KEYS, join.keys(), SqlText::of),
        predicates(join.conditions()),
        clause(Part.TEST, join.type().scalarsWith(List.of()), SqlText::of),
        clause(Part.MARK, Lists.ofNullable(mark), SqlText::of));
  }

  private static Clause buffer(Buffer buffer) {
    return new Clause(Part.BUFFER, List.of(SqlText.name(buffer.name())));
  }

  private static Clause fields(List<Column> fields) {
    return clause(Part.FIELDS, fields, SqlText::of);
  }

  /** The one row of no fields, which a query without FROM reads, is not worth showing. */
  private static Clause values(ListRows list) {
    boolean isUnit = list.fields().isEmpty() && list.rows().size() == 1;
    return clause(
        Part.VALUES,
        isUnit ? List.<List<Literal>>of() : list.rows(),
        OperatorDescription::parenthesized);
  }

  private static Clause series(GenerateSeries series) {
    String call = "generate_series" + parenthesized(series.scalars());
    return new Clause(Part.ASSIGNMENTS, List.of(call + " AS " + SqlText.of(series.column())));
  }

  private static String parenthesized(List<? extends Scalar> values) {
    return values.stream().map(SqlText::of).collect(Collectors.joining(", ", "(", ")"));
  }

  private static Clause predicates(List<Scalar> conditions) {
    return clause(
        Part.PREDICATES,
        conditions,
        condition ->
            condition instanceof Or && conditions.size() > 1
                ? "(" + SqlText.of(condition) + ")"
                : SqlText.of(condition));
  }

  private static Clause assignments(List<Assignment> assignments) {
    List<Assignment> computed = assignments.stream().filter(each -> !each.isPassing()).toList();
    return clause(
        Part.ASSIGNMENTS,
        computed,
        each -> SqlText.of(each.value()) + " AS " + SqlText.of(each.column()));
  }

  private static List<Clause> grouping(List<Column> keys, List<AggregateCall> calls) {
    return List.of(clause(Part.GROUPING_KEYS, keys, SqlText::of), aggregates(calls));
  }

  private static Clause aggregates(List<AggregateCall> calls) {
    return clause(
        Part.AGGREGATES, calls, call -> SqlText.of(call) + " AS " + SqlText.of(call.column()));
  }

  private static String textOf(IndexAccess access) {
    return switch (access) {
      case IndexAccess.Range range -> parenthesized(range.index());
      case IndexAccess.Intersection both -> textOf(both.parts(), " AND ");
      case IndexAccess.Union either -> textOf(either.parts(), " OR ");
    };
  }

  private static String textOf(List<IndexAccess> parts, String connective) {
    return parts.stream()
        .map(OperatorDescription::textOf)
        .distinct()
        .collect(Collectors.joining(connective, "[", "]"));
  }

  private static Clause order(Ordering ordering) {
    return clause(Part.ORDER, ordering.keys(), SqlText::of);
  }

  private static <T> Clause clause(Part part, List<T> items, Function<T, String> text) {
    return new Clause(part, items.stream().map(text).toList());
  }
}
