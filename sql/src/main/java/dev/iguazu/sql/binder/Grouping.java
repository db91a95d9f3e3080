package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.GroupingSets;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Renaming;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.ForeignType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The keys and aggregates of one SELECT. Expressions are first bound over the input's columns, with
 * a new column for each aggregate, and then {@linkplain #overGroups restated} over the groups.
 */
final class Grouping {
  private record Signature(AggregateSignature function, boolean distinct, Ordering ordering) {}

  private final Binding binding;
  private final Scope scope;
  private final ExpressionBinder arguments;
  private final Projection input;
  private final Ordering orderOfInput;
  // For each key, the column that holds it after grouping.
  private final Map<Scalar, Column> keys = new LinkedHashMap<>();
  private final Map<Signature, AggregateCall> calls = new LinkedHashMap<>();
  private final Set<Column> results = new HashSet<>();
  // The arguments of each GROUPING(), under the column that stands for it until the sets are known.
  private final Map<Column, List<Scalar>> setTests = new HashMap<>();
  private final Map<Column, Assignment> setTestsOfSubqueries = new LinkedHashMap<>();
  private List<Set<Scalar>> sets = List.of(Set.of());
  private @Nullable Column setNumber;

  Grouping(Context context, Scope scope, Ordering orderOfInput) {
    this.orderOfInput = orderOfInput;
    this.binding = context.binding();
    this.scope = scope;
    this.arguments = new ExpressionBinder(context, scope, Clause.IN_AGGREGATE);
    this.input = new Projection(binding, scope);
  }

  boolean hasAggregates() {
    return !results.isEmpty();
  }

  boolean isAggregated(Scalar scalar) {
    return !results.isEmpty() && Lists.any(scalar.columns(), results::contains);
  }

  /** Groups by each of some sets of keys. An ordinary GROUP BY has one. */
  void groupBy(List<List<SelectList.Entry>> entries) {
    setNumber =
        entries.size() > 1 ? binding.computedColumn("grouping_set", DataType.INTEGER) : null;
    sets = new ArrayList<>();
    for (List<SelectList.Entry> set : entries) {
      sets.add(
          set.stream()
              .map(SelectList.Entry::value)
              .collect(Collectors.toCollection(LinkedHashSet::new)));
      set.forEach(key -> addKey(key.value(), SelectList.columnName(key)));
    }
  }

  private Column addKey(Scalar key, String name) {
    Column below = input.columnFor(key, name);
    return keys.computeIfAbsent(
        key,
        unused -> setNumber == null ? below : binding.computedColumn(below.name(), key.type()));
  }

  /** Returns a call's result, naming its column as given if it is new. */
  Scalar bind(Expression.Call call, String name) {
    AggregateSignature function = AggregateSignature.of(call, arguments);
    if (function.kind() == AggregateCall.Kind.ANY_VALUE && !call.order().isEmpty()) {
      throw new SourceException(call.position(), "ORDER BY in any_value is not supported");
    }
    Ordering ordering =
        call.order().isEmpty() && !call.distinct()
            ? orderOfInput
            : input.ordering(
                call.order(), Lists.map(call.order(), key -> arguments.bind(key.key())));
    return binding.keepsWrittenForms()
        ? columnFor(function, call.distinct(), ordering, name)
        : function.result(call, each -> columnFor(each, call.distinct(), ordering, name));
  }

  private Column columnFor(
      AggregateSignature function, boolean distinct, Ordering ordering, String name) {
    Signature signature =
        new Signature(
            function,
            distinct,
            function.kind() == AggregateCall.Kind.STRING_AGG ? ordering : Ordering.ANY);
    AggregateCall bound =
        calls.computeIfAbsent(
            signature,
            unused ->
                new AggregateCall(
                    binding.computedColumn(name, function.type()),
                    function.kind(),
                    function.arguments(),
                    distinct,
                    signature.ordering));
    results.add(bound.column());
    scope.addAggregate(bound.column());
    return bound.column();
  }

  /** Binds {@code GROUPING(keys)}. */
  Column bindSetTest(Expression.Call call) {
    if (call.arguments().isEmpty() || call.arguments().size() >= Integer.SIZE) {
      throw new SourceException(call.position(), "GROUPING takes from 1 to 31 keys");
    }
    List<Scalar> tested = Lists.map(call.arguments(), arguments::bind);
    Column column =
        setTests.keySet().stream()
            .filter(known -> tested.equals(setTests.get(known)))
            .findAny()
            .orElseGet(() -> binding.computedColumn("grouping", DataType.INTEGER));
    setTests.put(column, tested);
    results.add(column);
    scope.addAggregate(column);
    return column;
  }

  /**
   * Returns the column for a constant of the select list that is itself a key of grouping sets, and
   * so is NULL in some rows. Returns null for any other value, an equal constant included.
   */
  @Nullable Column constantKey(Scalar value) {
    return setNumber != null
            && value instanceof Literal
            && Lists.any(keys.keySet(), key -> Lists.same(key, value))
        ? keys.get(value)
        : null;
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
    Scalar restated = scalar.mapOperands(operand -> overGroups(operand, position));
    return switch (restated) {
      case Column column -> ungrouped(column, position);
      case Subquery(var kind, Relation query, Scalar value) -> {
        Map<Column, Column> outer = new HashMap<>();
        query.outerColumns().forEach(column -> outer.put(column, forSubquery(column, position)));
        outer.entrySet().removeIf(each -> each.getKey().equals(each.getValue()));
        yield outer.isEmpty()
            ? restated
            : new Subquery(kind, readingKeyFields(query, outer, position), value);
      }
      default -> restated;
    };
  }

  private Column forSubquery(Column column, Position position) {
    Scalar value = overGroups(column, position);
    if (value instanceof Column field) {
      return field;
    }
    setTestsOfSubqueries.put(column, new Assignment(column, value));
    return column;
  }

  private static Relation readingKeyFields(
      Relation query, Map<Column, Column> fields, Position position) {
    Relation renamed = new Renaming(column -> fields.getOrDefault(column, column)).apply(query);
    if (!renamed.outerColumns().intersection(fields.keySet()).isEmpty()) {
      throw new SourceException(
          position, "a common table that reads a key of grouping sets is not supported");
    }
    return renamed;
  }

  private Scalar ungrouped(Column column, Position position) {
    List<Scalar> tested = setTests.get(column);
    if (tested != null) {
      return setTest(tested, position);
    }
    Source source = scope.sourceOf(column);
    if (source == null) {
      return column;
    }
    if (setNumber != null || !source.isDeterminedBy(keys.keySet())) {
      throw new SourceException(
          position,
          "column \"" + source.describe(column) + "\" must be in GROUP BY or inside an aggregate");
    }
    // Its type may have no equality, as json has none.
    if (column.type().isOpaque()
        && column.type().kind() == TypeKind.TEXT
        && !column.type().equalMeansIdentical()) {
      return new Cast(
          addKey(new Cast(column, DataType.TEXT.standingFor(ForeignType.SPELLING)), column.name()),
          column.type());
    }
    return addKey(column, column.name());
  }

  /** Returns, for the row's set, a bit for each key that the set lacks. */
  private Scalar setTest(List<Scalar> tested, Position position) {
    if (!keys.keySet().containsAll(tested)) {
      throw new SourceException(position, "the arguments of GROUPING must be in GROUP BY");
    }
    Literal none = new Literal(0L, DataType.INTEGER);
    List<Case.Branch> branches = new ArrayList<>();
    for (int set = 0; setNumber != null && set < sets.size(); set++) {
      long bits = 0;
      for (Scalar key : tested) {
        bits = 2 * bits + (sets.get(set).contains(key) ? 0 : 1);
      }
      branches.add(
          new Case.Branch(
              Comparison.equal(setNumber, new Literal((long) set, DataType.INTEGER)),
              new Literal(bits, DataType.INTEGER)));
    }
    return branches.isEmpty() ? none : new Case(branches, none);
  }

  Relation aggregate(Relation rows) {
    return Project.adding(groups(rows), List.copyOf(setTestsOfSubqueries.values()));
  }

  private Relation groups(Relation rows) {
    List<AggregateCall> all = List.copyOf(calls.values());
    List<Column> fields = List.copyOf(keys.values());
    if (setNumber == null) {
      return new Aggregate(input.addedTo(rows), fields, all);
    }
    return new GroupingSets(
        input.addedTo(rows),
        below(keys.keySet()),
        fields,
        Lists.map(sets, this::below),
        all,
        setNumber);
  }

  private List<Column> below(Set<Scalar> some) {
    return Lists.map(List.copyOf(some), key -> input.columnFor(key, "key"));
  }
}
