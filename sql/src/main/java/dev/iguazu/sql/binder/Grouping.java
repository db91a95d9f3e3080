package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The keys and aggregates of one SELECT. Expressions are first bound over the input's columns, with
 * a new column for each aggregate, and then {@linkplain #overGroups restated} over the groups.
 */
final class Grouping implements Aggregates {
  private record Signature(AggregateCall.Kind kind, List<Scalar> arguments) {}

  private final Binding binding;
  private final Scope scope;
  private final ExpressionBinder arguments;
  private final Map<Scalar, Column> keys = new LinkedHashMap<>();
  private final Map<Signature, AggregateCall> calls = new LinkedHashMap<>();
  private final Set<Column> results = new HashSet<>();

  Grouping(Binding binding, Scope scope) {
    this.binding = binding;
    this.scope = scope;
    this.arguments =
        new ExpressionBinder(binding, scope, Aggregates.forbiddenIn("another aggregate"));
  }

  boolean isEmpty() {
    return keys.isEmpty() && calls.isEmpty();
  }

  void addKey(Scalar key, String name, Position position) {
    if (!results.isEmpty() && key.columns().stream().anyMatch(results::contains)) {
      throw new SourceException(position, "an aggregate is not allowed in GROUP BY");
    }
    if (!keys.containsKey(key)) {
      keys.put(
          key, key instanceof Column column ? column : binding.computedColumn(name, key.type()));
    }
  }

  @Override
  public Column bind(Expression.Call call, AggregateCall.Kind kind, String name) {
    boolean countsRows = call.star() && kind == AggregateCall.Kind.COUNT;
    if (!countsRows && call.arguments().size() != 1) {
      throw new SourceException(
          call.position(),
          call.function().text()
              + " takes one expression"
              + (kind == AggregateCall.Kind.COUNT ? " or *" : ""));
    }
    List<Scalar> operands =
        countsRows ? List.of() : List.of(arguments.bind(call.arguments().getFirst()));
    Signature signature = new Signature(kind, operands);
    AggregateCall bound = calls.get(signature);
    if (bound == null) {
      DataType type =
          countsRows ? DataType.BIGINT : resultType(kind, operands.getFirst().type(), call);
      bound = new AggregateCall(binding.computedColumn(name, type), kind, operands);
      calls.put(signature, bound);
      results.add(bound.column());
    }
    return bound.column();
  }

  private static DataType resultType(
      AggregateCall.Kind kind, DataType argument, Expression.Call call) {
    boolean adds = kind == AggregateCall.Kind.SUM || kind == AggregateCall.Kind.AVG;
    if (adds && !argument.kind().isNumeric()) {
      throw new SourceException(
          call.position(), call.function().text() + " needs a number, not " + argument);
    }
    return switch (kind) {
      case COUNT -> DataType.BIGINT;
      case MIN, MAX -> argument;
      case SUM -> NumericTypes.total(argument);
      case AVG -> NumericTypes.average(argument);
      default -> throw new UnsupportedOperationException("TODO");
    };
  }

  /** Restates an expression in terms of keys and aggregates, which must be all that it reads. */
  Scalar overGroups(Scalar scalar, Position position) {
    if (scalar instanceof Literal) {
      return scalar;
    }
    Column key = keys.get(scalar);
    if (key != null) {
      return key;
    }
    if (!(scalar instanceof Column column)) {
      return scalar.mapOperands(operand -> overGroups(operand, position));
    }
    if (!results.contains(column)) {
      if (!scope.sourceOf(column).isDeterminedBy(keys.keySet())) {
        throw new SourceException(
            position, "column \"" + column + "\" must be in GROUP BY or inside an aggregate");
      }
      keys.put(column, column);
    }
    return column;
  }

  Relation aggregate(Relation input) {
    return new Aggregate(
        withComputedKeys(input), List.copyOf(keys.values()), List.copyOf(calls.values()));
  }

  private Relation withComputedKeys(Relation input) {
    List<Assignment> assignments = new ArrayList<>();
    List<Scalar> passed = new ArrayList<>();
    keys.forEach(
        (value, column) -> {
          if (value instanceof Column) {
            passed.add(value);
          } else {
            assignments.add(new Assignment(column, value));
          }
        });
    if (assignments.isEmpty()) {
      return input;
    }
    calls.values().forEach(call -> passed.addAll(call.arguments()));
    ColumnSet.readBy(passed).forEach(column -> assignments.add(Assignment.passing(column)));
    return new Project(input, assignments);
  }
}
