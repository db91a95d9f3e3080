package dev.iguazu.sql.binder;

import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.QuerySyntax;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives a column to each expression that an operator needs as a key. */
final class Projection {
  private final Binding binding;
  private final Scope scope;
  private final Map<Scalar, Assignment> assignments = new LinkedHashMap<>();

  Projection(Binding binding, Scope scope) {
    this.binding = binding;
    this.scope = scope;
  }

  /** Returns the column that holds a value: the value itself, if it is one of the input's. */
  Column columnFor(Scalar value, String name) {
    return assignments
        .computeIfAbsent(
            value,
            unused ->
                value instanceof Column column && !scope.isOuter(column)
                    ? Assignment.passing(column)
                    : new Assignment(binding.computedColumn(name, value.type()), value))
        .column();
  }

  /** Returns the order by some keys, given their values. */
  Ordering ordering(List<QuerySyntax.Order> order, List<Scalar> values) {
    Map<Column, SortKey> keys = new LinkedHashMap<>();
    for (int i = 0; i < order.size(); i++) {
      Column column = columnFor(values.get(i), "expr");
      keys.putIfAbsent(
          column, new SortKey(column, order.get(i).descending(), order.get(i).nullsFirst()));
    }
    return new Ordering(List.copyOf(keys.values()));
  }

  /** Returns an order on the input's own columns, which are then among these. */
  Ordering keeping(Ordering order) {
    order.columns().forEach(column -> assignments.putIfAbsent(column, Assignment.passing(column)));
    return order;
  }

  /** Returns the input with these columns as well as its own. */
  Relation addedTo(Relation input) {
    return Project.adding(
        input, assignments.values().stream().filter(each -> !each.isPassing()).toList());
  }

  /** Returns the input with these columns alone. */
  Relation over(Relation input) {
    return new Project(input, List.copyOf(assignments.values()));
  }
}
