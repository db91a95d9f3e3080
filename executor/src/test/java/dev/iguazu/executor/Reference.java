package dev.iguazu.executor;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.algebra.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a plan in the plainest way: on lists of boxed rows, with the interpreter. */
final class Reference {
  private final Database database;

  private final Map<Buffer, List<List<Object>>> buffers = new HashMap<>();

  Reference(Database database) {
    this.database = database;
  }

  List<Map<Column, Object>> run(PlanNode node) {
    List<Map<Column, Object>> input = node.inputs().isEmpty() ? List.of() : run(node.input());
    return switch (node.operator()) {
      case PhysicalOperator.TableScan scan ->
          filter(database.rows(scan.table().name()), scan.conditions());
      case PhysicalOperator.CustomOperator custom ->
          throw new IllegalArgumentException("cannot run " + custom);
      case PhysicalOperator.ListRows list ->
          named(
              list.fields(),
              list.rows().stream().map(row -> row.stream().map(Literal::value).toList()).toList());
      case PhysicalOperator.ReadBuffer read -> named(read.fields(), buffers.get(read.buffer()));
      case PhysicalOperator.Select select -> filter(input, select.conditions());
      case PhysicalOperator.Compute compute ->
          input.stream().map(row -> compute(row, compute.assignments())).toList();
      case PhysicalOperator.JoinOperator join -> join(input, run(node.right()), join);
      case PhysicalOperator.HashAggregate it -> aggregate(input, it.keys(), it.calls());
      case PhysicalOperator.StreamAggregate it -> aggregate(input, it.keys(), it.calls());
      case PhysicalOperator.MultiwayJoin _, PhysicalOperator.GroupJoin _ ->
          throw new IllegalArgumentException("the differential tests cover " + node.operator());
      case PhysicalOperator.Sort sort -> input.stream().sorted(order(sort.ordering())).toList();
      case PhysicalOperator.TopN top ->
          input.stream()
              .sorted(order(top.ordering()))
              .skip(top.offset())
              .limit(top.count())
              .toList();
      case PhysicalOperator.Slice slice ->
          input.stream().skip(slice.offset()).limit(slice.count()).toList();
      case PhysicalOperator.SlideWindow window -> window(input, window);
      case PhysicalOperator.GenerateSeries series ->
          input.stream().flatMap(row -> series(row, series)).toList();
      case PhysicalOperator.Append append ->
          IntStream.range(0, node.inputs().size())
              .mapToObj(i -> values(append.inputFields().get(i), run(node.inputs().get(i))))
              .flatMap(rows -> named(append.fields(), rows).stream())
              .toList();
      case PhysicalOperator.Materialize it ->
          runWith(it.buffer(), values(it.inputFields(), input), node.right());
      case PhysicalOperator.Exchange _, PhysicalOperator.AggregateStage _ ->
          throw new AssertionError("an operator of a cluster");
      case PhysicalOperator.Iterate iterate -> iterate(input, iterate, node.right());
    };
  }

  private static List<List<Object>> values(List<Column> fields, List<Map<Column, Object>> rows) {
    return rows.stream().map(row -> fields.stream().map(row::get).toList()).toList();
  }

  private static List<Map<Column, Object>> named(List<Column> fields, List<List<Object>> rows) {
    List<Map<Column, Object>> named = new ArrayList<>();
    for (List<Object> row : rows) {
      named.add(new HashMap<>());
      IntStream.range(0, fields.size())
          .forEach(i -> named.getLast().put(fields.get(i), row.get(i)));
    }
    return named;
  }

  private static Map<Column, Object> with(Map<Column, Object> row, Column column, Object value) {
    Map<Column, Object> wider = new HashMap<>(row);
    wider.put(column, value);
    return wider;
  }

  private List<Map<Column, Object>> runWith(Buffer buffer, List<List<Object>> rows, PlanNode node) {
    Reference inner = new Reference(database);
    inner.buffers.putAll(buffers);
    inner.buffers.put(buffer, rows);
    return inner.run(node);
  }

  private List<Map<Column, Object>> iterate(
      List<Map<Column, Object>> anchor, PhysicalOperator.Iterate iterate, PlanNode step) {
    List<List<Object>> all = new ArrayList<>();
    List<List<Object>> round = values(iterate.anchorFields(), anchor);
    while (true) {
      if (iterate.distinct()) {
        round = round.stream().distinct().filter(row -> !all.contains(row)).toList();
      }
      if (!all.addAll(round)) {
        return named(iterate.fields(), all);
      }
      round = values(iterate.stepFields(), runWith(iterate.buffer(), round, step));
    }
  }

  private static Stream<Map<Column, Object>> series(
      Map<Column, Object> row, PhysicalOperator.GenerateSeries series) {
    if (!(Interpreter.evaluate(series.start(), row::get) instanceof Long start
        && Interpreter.evaluate(series.stop(), row::get) instanceof Long stop
        && Interpreter.evaluate(series.step(), row::get) instanceof Long step)) {
      return Stream.empty();
    }
    if (step == 0) {
      throw new EvaluationException("no step");
    }
    return Stream.iterate(start, n -> step > 0 ? n <= stop : n >= stop, n -> n + step)
        .map(n -> with(row, series.column(), n));
  }

  private static List<Map<Column, Object>> window(
      List<Map<Column, Object>> rows, PhysicalOperator.SlideWindow window) {
    List<Map<Column, Object>> results = new ArrayList<>();
    for (List<Map<Column, Object>> partition :
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    row -> window.partition().stream().map(row::get).toList(),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()) {
      ReferenceWindow functions = new ReferenceWindow(partition, window.ordering());
      for (int row = 0; row < partition.size(); row++) {
        results.add(new HashMap<>(partition.get(row)));
        for (WindowCall call : window.calls()) {
          results.getLast().put(call.column(), functions.compute(call, row));
        }
      }
    }
    return results;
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
      List<Map<Column, Object>> lefts,
      List<Map<Column, Object>> rights,
      PhysicalOperator.JoinOperator join) {
    JoinKind kind = join.type().kind();
    List<Scalar> conditions = Lists.concatenate(join.keys(), join.conditions());
    List<Map<Column, Object>> joined = new ArrayList<>();
    boolean[] matched = new boolean[rights.size()];
    for (Map<Column, Object> left : lefts) {
      List<Object> tests = new ArrayList<>();
      for (int i = 0; i < rights.size(); i++) {
        Map<Column, Object> pair = new HashMap<>(left);
        pair.putAll(rights.get(i));
        if (passes(pair::get, conditions)) {
          matched[i] = true;
          tests.add(Interpreter.evaluate(join.type().test(), pair::get));
          if (kind.keepsLeft() && kind.keepsRight()) {
            joined.add(pair);
          }
        }
      }
      Boolean mark =
          tests.contains(true) ? Boolean.TRUE : tests.contains(null) ? null : Boolean.FALSE;
      boolean standsAlone =
          switch (kind) {
            case LEFT, FULL, ANTI -> tests.isEmpty();
            case SEMI -> !tests.isEmpty();
            case MARK -> true;
            case NULL_AWARE_ANTI -> Boolean.FALSE.equals(mark);
            case INNER, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> false;
          };
      if (standsAlone) {
        joined.add(kind == JoinKind.MARK ? with(left, join.type().mark(), mark) : left);
      }
    }
    boolean keepsUnmatched =
        kind == JoinKind.RIGHT || kind == JoinKind.FULL || kind == JoinKind.RIGHT_ANTI;
    for (int i = 0; i < rights.size(); i++) {
      if (matched[i] ? kind == JoinKind.RIGHT_SEMI : keepsUnmatched) {
        joined.add(rights.get(i));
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
      List<Object> key = keys.stream().map(row::get).map(Reference::asKey).toList();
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

  /** Returns an object that is equal for values that compare equal. */
  static Object asKey(Object value) {
    return value instanceof Interval interval
        ? (Object) interval.span()
        : withoutNegativeZero(value);
  }

  static Object withoutNegativeZero(Object value) {
    return value instanceof Double real ? (Object) (real + 0.0) : value;
  }

  static Object aggregate(List<Map<Column, Object>> group, AggregateCall call) {
    Scalar argument = call.arguments().isEmpty() ? Literal.TRUE : call.arguments().getFirst();
    Set<Object> seen = new TreeSet<>(Values::compare);
    List<Object> values =
        group.stream()
            .sorted(order(call.ordering()))
            .map(row -> Interpreter.evaluate(argument, row::get))
            .filter(value -> value != null && (!call.distinct() || seen.add(value)))
            .sorted(call.distinct() && call.ordering().isAny() ? Values::compare : (_, _) -> 0)
            .toList();
    if (values.isEmpty() && call.kind() != AggregateCall.Kind.COUNT) {
      return null;
    }
    return switch (call.kind()) {
      case COUNT -> (Object) (long) values.size();
      case MIN, ANY_VALUE -> Collections.min(values, Values::compare);
      case MAX -> Collections.max(values, Values::compare);
      case BOOL_AND -> !values.contains(false);
      case BOOL_OR -> values.contains(true);
      case SUM -> quotient(values, 1, call.column().type());
      case AVG -> quotient(values, values.size(), call.column().type());
      case VAR_POP -> variance(values, values.size());
      case STDDEV_POP -> Math.sqrt(variance(values, values.size()));
      case VAR_SAMP -> values.size() == 1 ? null : variance(values, values.size() - 1);
      case STDDEV_SAMP ->
          values.size() == 1 ? null : Math.sqrt(variance(values, values.size() - 1));
      case STRING_AGG ->
          values.stream()
              .map(String.class::cast)
              .collect(
                  Collectors.joining(
                      Objects.toString(((Literal) call.arguments().get(1)).value(), "")));
    };
  }

  private static double variance(List<Object> values, int divisor) {
    double mean = values.stream().mapToDouble(Double.class::cast).average().orElseThrow();
    return values.stream().mapToDouble(value -> Math.pow((Double) value - mean, 2)).sum() / divisor;
  }

  private static Object quotient(List<Object> terms, int divisor, DataType type) {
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

  static Comparator<Map<Column, Object>> order(Ordering ordering) {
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
