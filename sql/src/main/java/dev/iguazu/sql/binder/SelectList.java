package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bound select list, to which GROUP BY and ORDER BY can refer by position or by heading. */
final class SelectList {
  /** An expression to compute, and where the query asks for it. */
  record Entry(String heading, Scalar value, Position position, @Nullable Literal untyped) {
    Entry(String heading, Scalar value, Position position) {
      this(heading, value, position, null);
    }
  }

  private static final String NO_HEADING = "?column?";

  private final List<Entry> entries = new ArrayList<>();
  private @Nullable NameIndex<Scalar> valuesByHeading;

  SelectList(List<Select.Item> items, Scope scope, ExpressionBinder binder) {
    for (Select.Item item : items) {
      switch (item) {
        case Select.Star star -> expand(star, scope);
        case Select.Value(Expression expression, Name alias) -> {
          Scalar value =
              alias != null && expression instanceof Expression.Call call
                  ? binder.call(call, alias.text())
                  : binder.bind(expression);
          entries.add(
              new Entry(
                  alias == null ? heading(expression, scope) : alias.text(),
                  value,
                  expression.position(),
                  expression instanceof Expression.Text || expression instanceof Expression.Null
                      ? (Literal) value
                      : null));
        }
      }
    }
  }

  List<Entry> entries() {
    return entries;
  }

  /** Returns what to call the column that computes an entry. */
  static String columnName(Entry entry) {
    return entry.heading.equals(NO_HEADING) ? "expr" : entry.heading;
  }

  static Entry unnamed(Scalar value, Position position) {
    return new Entry(NO_HEADING, value, position);
  }

  /** Returns the entry that a key of the clause names by its number or heading, or null. */
  @Nullable Entry referredToBy(Expression key, String clause) {
    if (key instanceof Expression.ColumnReference(Name table, Name name) && table == null) {
      Scalar value = valueOf(name, clause);
      return value == null ? null : new Entry(name.text(), value, key.position());
    }
    Literal constant = Literals.of(key);
    if (constant == null) {
      return null;
    }
    if (!(constant.value() instanceof Long number) || number < 1 || number > entries.size()) {
      throw new SourceException(
          key.position(),
          "a constant in "
              + clause
              + " must be a position in the select list, from 1 to "
              + entries.size());
    }
    return entries.get((int) (number - 1));
  }

  /** Returns the value under a heading, or null. */
  @Nullable Scalar valueOf(Name heading, String clause) {
    if (valuesByHeading == null) {
      valuesByHeading = new NameIndex<>();
      for (Entry entry : entries) {
        valuesByHeading.add(entry.heading, entry.value);
      }
    }
    return valuesByHeading.find(heading, clause);
  }

  private void expand(Select.Star star, Scope scope) {
    Name table = star.table();
    if (table == null && scope.size() == 0) {
      throw new SourceException(star.position(), "SELECT * needs a table in FROM");
    }
    for (Query.Output column :
        table == null ? scope.named(scope.slots(0, scope.size())) : scope.columnsOf(table)) {
      entries.add(new Entry(column.name(), column.column(), star.position()));
    }
  }

  /** As in PostgreSQL, a type or CASE names a column only if nothing within it does. */
  private static String heading(Expression expression, Scope scope) {
    String own = ownHeading(expression, scope);
    return !own.equals(NO_HEADING)
        ? own
        : switch (expression) {
          case Expression.Cast cast -> TypeNames.heading(cast.type());
          case Expression.Case unused -> "case";
          default -> own;
        };
  }

  private static String ownHeading(Expression expression, Scope scope) {
    return switch (expression) {
      case Expression.ColumnReference reference -> scope.spelling(reference);
      case Expression.Call call when Character.isLetter(call.function().text().charAt(0)) ->
          switch (call.function().text()) {
            case "trim" -> "btrim";
            case "ilike" -> NO_HEADING;
            default -> call.function().text();
          };
      case Expression.Cast cast -> ownHeading(cast.operand(), scope);
      case Expression.Case choice -> ownHeading(choice.otherwise(), scope);
      case Expression.Exists unused -> "exists";
      case Expression.Subquery(QuerySyntax query, Position unused)
          when query.body() instanceof Select select
              && select.items().getFirst() instanceof Select.Value item ->
          item.alias() != null ? item.alias().text() : heading(item.expression(), new Scope(null));
      default -> NO_HEADING;
    };
  }
}
