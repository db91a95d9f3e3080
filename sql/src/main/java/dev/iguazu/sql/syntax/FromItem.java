package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source of rows in FROM. */
public sealed interface FromItem {
  /** A table, a view or a common table. */
  record NamedTable(Name name, @Nullable Alias alias) implements FromItem {}

  /** A table or a view in a schema. */
  record QualifiedTable(Name schema, Name name, @Nullable Alias alias) implements FromItem {}

  /** The table that a statement changes, which no common table can hide. */
  record Target(Name table, @Nullable Name alias) implements FromItem {}

  /** A query in parentheses. */
  record Derived(QuerySyntax query, boolean lateral, @Nullable Alias alias, Position position)
      implements FromItem {}

  /** A call of a function that gives rows. */
  record TableFunction(Name name, List<Expression> arguments, @Nullable Alias alias)
      implements FromItem {}

  /** Joins from left to right. They are a list, so that thousands of them need no recursion. */
  record Joins(FromItem first, List<Step> steps) implements FromItem {}

  /** Joins in parentheses, under a name that hides those of their tables. */
  record NamedJoins(FromItem joins, Alias alias) implements FromItem {}

  /** A name for an item, and for as many of its first columns as are listed. */
  record Alias(Name name, List<Name> columns) {}

  /** One join with its right side. A cross join is an inner join ON TRUE. */
  record Step(Kind kind, FromItem right, Match match, Position position) {}

  /** Which sides keep the rows that have no match. */
  enum Kind {
    INNER,
    LEFT,
    RIGHT,
    FULL
  }

  /** How a join pairs rows. */
  sealed interface Match {}

  /** {@code ON condition}. */
  record On(Expression condition) implements Match {}

  /** {@code USING (columns)}. */
  record Using(List<Name> columns) implements Match {}

  /** {@code NATURAL}. */
  record Natural() implements Match {}
}
