package dev.iguazu.sql.parser;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.FromItem;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QueryBody;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import dev.iguazu.sql.syntax.WindowSyntax;
import dev.iguazu.sql.syntax.With;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reduces the many ways to write a thing to the one that the syntax tree has. */
final class Forms {
  private Forms() {}

  /** Clauses after a query in parentheses become its own, where that keeps the meaning. */
  static QuerySyntax query(
      With with,
      QueryBody body,
      List<QuerySyntax.Order> order,
      @Nullable Expression limit,
      @Nullable Expression offset) {
    if (body instanceof QuerySyntax inner && with.items().isEmpty()) {
      if (order.isEmpty() && limit == null && offset == null) {
        return inner;
      }
      if (!inner.isLimited()) {
        return new QuerySyntax(
            inner.with(), inner.body(), order.isEmpty() ? inner.order() : order, limit, offset);
      }
    }
    return new QuerySyntax(with, body, order, limit, offset);
  }

  /** {@code TABLE name}. */
  static Select allOf(Name table) {
    return Select.of(
        List.of(new Select.Star(null, table.position())),
        List.of(new FromItem.NamedTable(table, null)),
        null);
  }

  /** Returns the query that an item is, if it has no alias, so that the query may yet go on. */
  static @Nullable QuerySyntax bareQuery(FromItem item) {
    return item instanceof FromItem.Derived derived && derived.alias() == null && !derived.lateral()
        ? derived.query()
        : null;
  }

  /** Returns the query that is all of a list, or null. */
  static @Nullable QuerySyntax bareQuery(List<Expression> values) {
    return values.size() == 1 && values.getFirst() instanceof Expression.Subquery subquery
        ? subquery.query()
        : null;
  }

  /** Gives an item that stood in parentheses what was written round them. */
  static FromItem aliased(FromItem item, boolean lateral, FromItem.@Nullable Alias alias) {
    if (item instanceof FromItem.Derived derived && derived.alias() == null) {
      return new FromItem.Derived(
          derived.query(), lateral || derived.lateral(), alias, derived.position());
    }
    return alias == null ? item : new FromItem.NamedJoins(item, alias);
  }

  /** Negates a test. IS NOT NULL of a row is no negation: it says that no value is NULL. */
  static Expression not(Expression test, Position position) {
    if (test instanceof Expression.IsNull(Expression.Row row, Position unused)) {
      return new Expression.Junction(
          true,
          row.values().stream()
              .<Expression>map(
                  value -> new Expression.Not(new Expression.IsNull(value, position), position))
              .toList(),
          position);
    }
    return test instanceof Expression.Not not ? not.operand() : new Expression.Not(test, position);
  }

  static Expression in(Expression operand, List<Expression> values, Position position) {
    QuerySyntax query = bareQuery(values);
    return query == null
        ? new Expression.In(operand, values, position)
        : new Expression.Quantified(Comparison.Operator.EQUAL, operand, false, query, position);
  }

  static Expression like(
      boolean ignoresCase,
      Expression text,
      Expression pattern,
      @Nullable Expression escape,
      Position position) {
    if (!ignoresCase) {
      return new Expression.Like(text, pattern, escape, position);
    }
    return Expression.Call.of(
        "ilike",
        escape == null ? List.of(text, pattern) : List.of(text, pattern, escape),
        position);
  }

  static Expression substring(
      List<Expression> listed,
      @Nullable Expression start,
      @Nullable Expression length,
      Position position) {
    List<Expression> arguments = new ArrayList<>(listed);
    if (start != null || length != null) {
      arguments.add(start == null ? new Expression.Numeral("1", position) : start);
    }
    if (length != null) {
      arguments.add(length);
    }
    return Expression.Call.of("substring", arguments, position);
  }

  /** Returns an end of a frame, which without an offset is unbounded. */
  static WindowSyntax.Bound bound(@Nullable Expression offset, boolean preceding) {
    if (offset == null) {
      return new WindowSyntax.Bound(
          preceding ? Frame.Side.UNBOUNDED_PRECEDING : Frame.Side.UNBOUNDED_FOLLOWING, null);
    }
    return new WindowSyntax.Bound(preceding ? Frame.Side.PRECEDING : Frame.Side.FOLLOWING, offset);
  }
}
