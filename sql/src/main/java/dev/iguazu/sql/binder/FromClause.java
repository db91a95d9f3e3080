package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.FromItem;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds FROM. Its relation is built afterwards, when the other clauses have said which columns to
 * scan; until then the joins are kept in postfix order.
 */
final class FromClause {
  private static final int MAX_TABLES = 10_000;

  private sealed interface Step {}

  private record Push(Source source) implements Step {}

  private record JoinTopTwo(List<Scalar> conditions) implements Step {}

  private final Binding binding;
  private final Scope scope = new Scope();
  private final ExpressionBinder conditions;
  private final List<Step> steps = new ArrayList<>();

  FromClause(Binding binding, List<FromItem> items) {
    this.binding = binding;
    this.conditions = new ExpressionBinder(binding, scope, Aggregates.forbiddenIn("ON"));
    for (int i = 0; i < items.size(); i++) {
      bind(items.get(i));
      if (i > 0) {
        steps.add(new JoinTopTwo(List.of()));
      }
    }
  }

  Scope scope() {
    return scope;
  }

  Relation relation() {
    Deque<Relation> stack = new ArrayDeque<>();
    for (Step step : steps) {
      switch (step) {
        case Push push -> stack.push(push.source.scan());
        case JoinTopTwo join -> {
          Relation right = stack.pop();
          stack.push(new Join(stack.pop(), right, join.conditions));
        }
      }
    }
    return stack.isEmpty() ? ConstantRows.SINGLE : stack.pop();
  }

  private void bind(FromItem item) {
    switch (item) {
      case FromItem.NamedTable table ->
          bindTable(table.name(), table.alias() == null ? null : table.alias().name());
      case FromItem.Joins joins -> bindJoins(joins);
      default -> throw new UnsupportedOperationException("TODO");
    }
  }

  private void bindTable(Name name, @Nullable Name alias) {
    if (scope.sources().size() == MAX_TABLES) {
      throw new SourceException(name.position(), "FROM has more than " + MAX_TABLES + " tables");
    }
    Table table = binding.names().table(name);
    Source source = new Source(binding, table, alias == null ? table.name() : alias.text());
    scope.add(source, (alias == null ? name : alias).position());
    steps.add(new Push(source));
  }

  private void bindJoins(FromItem.Joins joins) {
    int outside = scope.sources().size();
    bind(joins.first());
    for (FromItem.Step step : joins.steps()) {
      bind(step.right());
      scope.hide(outside);
      steps.add(
          new JoinTopTwo(conditions.conjuncts(((FromItem.On) step.match()).condition(), "ON")));
      scope.hide(0);
    }
  }
}
