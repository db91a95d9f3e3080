package dev.iguazu.planner;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.*;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.SqlText;
import java.util.List;
import java.util.function.Function;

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
    PREDICATES("predicates", "where ", " AND "),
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
          case TableScan scan -> List.of(predicates(scan.conditions()));
          case ListRows unused -> List.of();
          case Select select -> List.of(predicates(select.conditions()));
          case Compute compute -> List.of(assignments(compute.assignments()));
          case HashJoin join -> List.of(joinKeys(join.keys()), predicates(join.conditions()));
          case MergeJoin join -> List.of(joinKeys(join.keys()), predicates(join.conditions()));
          case NestedLoopJoin join -> List.of(predicates(join.conditions()));
          case HashAggregate aggregate -> grouping(aggregate.keys(), aggregate.calls());
          case StreamAggregate aggregate -> grouping(aggregate.keys(), aggregate.calls());
          case Sort sort -> List.of(order(sort.ordering()));
          case TopN top -> List.of(order(top.ordering()));
          case Slice unused -> List.of();
          default -> throw new UnsupportedOperationException("TODO");
        };
    String name = operator.getClass().getSimpleName();
    List<Clause> present = clauses.stream().filter(clause -> !clause.items.isEmpty()).toList();
    return switch (operator) {
      case TopN top -> new OperatorDescription(name, present, top.offset(), top.count());
      case Slice slice -> new OperatorDescription(name, present, slice.offset(), slice.count());
      default -> new OperatorDescription(name, present, 0, Limit.ALL);
    };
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

  private static Clause joinKeys(List<Comparison> keys) {
    return clause(Part.JOIN_KEYS, keys, SqlText::of);
  }

  private static Clause assignments(List<Assignment> assignments) {
    List<Assignment> computed = assignments.stream().filter(each -> !each.isPassing()).toList();
    return clause(
        Part.ASSIGNMENTS,
        computed,
        each -> SqlText.of(each.value()) + " AS " + SqlText.of(each.column()));
  }

  private static List<Clause> grouping(List<Column> keys, List<AggregateCall> calls) {
    return List.of(
        clause(Part.GROUPING_KEYS, keys, SqlText::of),
        clause(
            Part.AGGREGATES, calls, call -> SqlText.of(call) + " AS " + SqlText.of(call.column())));
  }

  private static Clause order(Ordering ordering) {
    return clause(Part.ORDER, ordering.keys(), SqlText::of);
  }

  private static <T> Clause clause(Part part, List<T> items, Function<T, String> text) {
    return new Clause(part, items.stream().map(text).toList());
  }
}
