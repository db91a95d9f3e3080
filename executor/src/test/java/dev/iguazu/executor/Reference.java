package dev.iguazu.executor;

import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Runs a plan in the plainest way: on lists of boxed rows, with the interpreter. */
final class Reference {
  private final Database database;

  Reference(Database database) {
    this.database = database;
  }

  List<Map<Column, Object>> run(PlanNode node) {
    List<Map<Column, Object>> input = node.inputs().isEmpty() ? List.of() : run(node.input());
    return switch (node.operator()) {
      case PhysicalOperator.TableScan scan ->
          filter(database.rows(scan.table().name()), scan.conditions());
      case PhysicalOperator.ListRows _ -> List.of(Map.of());
      case PhysicalOperator.Select select -> filter(input, select.conditions());
      case PhysicalOperator.Compute compute ->
          input.stream().map(row -> compute(row, compute.assignments())).toList();
      case PhysicalOperator.HashJoin _,
          PhysicalOperator.MergeJoin _,
          PhysicalOperator.NestedLoopJoin _ ->
          join(input, run(node.right()), node.operator().scalars());
      case PhysicalOperator.HashAggregate it -> aggregate(input, it.keys(), it.calls());
      case PhysicalOperator.StreamAggregate it -> aggregate(input, it.keys(), it.calls());
      case PhysicalOperator.Sort sort -> input.stream().sorted(order(sort.ordering())).toList();
      case PhysicalOperator.TopN top ->
          input.stream()
              .sorted(order(top.ordering()))
              .skip(top.offset())
              .limit(top.count())
              .toList();
      case PhysicalOperator.Slice slice ->
          input.stream().skip(slice.offset()).limit(slice.count()).toList();
      default -> throw new UnsupportedOperationException("TODO");
    };
  }

  private static List<Map<Column, Object>> filter(
      List<Map<Column, Object>> rows, List<Scalar> conditions) {
    return rows.stream().filter(row -> passes(row::get, conditions)).toList();
  }

  private static boolean passes(Function<Column, Object> row, List<Scalar> conditions) {
    return conditions.stream().allMatch(it -> Boolean.TRUE.equals(Interpreter.evaluate(it, row)));
  }

  private static Map<Column, Object> compute(
      Map<Column, Object> row, List<Assignment> assignments) {
    Map<Column, Object> computed = new HashMap<>();
    assignments.forEach(
        it -> computed.put(it.column(), Interpreter.evaluate(it.value(), row::get)));
    return computed;
  }

  private static List<Map<Column, Object>> join(
      List<Map<Column, Object>> lefts, List<Map<Column, Object>> rights, List<Scalar> conditions) {
    List<Map<Column, Object>> joined = new ArrayList<>();
    for (Map<Column, Object> left : lefts) {
      for (Map<Column, Object> right : rights) {
        if (passes(column -> left.getOrDefault(column, right.get(column)), conditions)) {
          joined.add(new HashMap<>(left));
          joined.getLast().putAll(right);
        }
      }
    }
    return joined;
  }

  private static List<Map<Column, Object>> aggregate(
      List<Map<Column, Object>> rows, List<Column> keys, List<AggregateCall> calls) {
    Map<List<Object>, List<Map<Column, Object>>> groups = new LinkedHashMap<>();
    if (keys.isEmpty()) {
      groups.put(List.of(), new ArrayList<>());
    }
    for (Map<Column, Object> row : rows) {
      List<Object> key = keys.stream().map(column -> withoutNegativeZero(row.get(column))).toList();
      groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(row);
    }
    List<Map<Column, Object>> results = new ArrayList<>();
    for (List<Map<Column, Object>> group : groups.values()) {
      Map<Column, Object> result = new HashMap<>();
      keys.forEach(key -> result.put(key, group.getFirst().get(key)));
      calls.forEach(call -> result.put(call.column(), aggregate(group, call)));
      results.add(result);
    }
    return results;
  }

  static Object withoutNegativeZero(Object value) {
    return value instanceof Double real ? (Object) (real + 0.0) : value;
  }

  private static Object aggregate(List<Map<Column, Object>> group, AggregateCall call) {
    Scalar argument = call.arguments().isEmpty() ? Literal.TRUE : call.arguments().getFirst();
    List<Object> values =
        group.stream()
            .map(row -> Interpreter.evaluate(argument, row::get))
            .filter(Objects::nonNull)
            .toList();
    return switch (call.kind()) {
      case COUNT -> (long) values.size();
      case MIN -> values.stream().min(Values::compare).orElse(null);
      case MAX -> values.stream().max(Values::compare).orElse(null);
      case SUM -> quotient(values, 1, call.column().type());
      case AVG -> quotient(values, values.size(), call.column().type());
      default -> throw new UnsupportedOperationException("TODO");
    };
  }

  private static Object quotient(List<Object> terms, int divisor, DataType type) {
    if (terms.isEmpty()) {
      return null;
    }
    if (type.kind() == TypeKind.DOUBLE) {
      return terms.stream().map(Double.class::cast).reduce(0.0, Double::sum) / divisor;
    }
    BigDecimal exact =
        terms.stream()
            .map(term -> new BigDecimal(term.toString()))
            .reduce(BigDecimal.ZERO, BigDecimal::add)
            .divide(BigDecimal.valueOf(divisor), type.scale(), RoundingMode.HALF_UP);
    return Values.parse(exact.toPlainString(), type);
  }

  private static Comparator<Map<Column, Object>> order(Ordering ordering) {
    Comparator<Map<Column, Object>> order = (_, _) -> 0;
    for (SortKey key : ordering.keys()) {
      Comparator<Object> ascending = Values::compare;
      Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
      order =
          order.thenComparing(
              row -> row.get(key.column()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }
}
