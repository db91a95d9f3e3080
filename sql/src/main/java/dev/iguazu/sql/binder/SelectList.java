package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.Select;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bound select list, to which GROUP BY and ORDER BY can refer by position or by heading. */
final class SelectList {
  /** An expression to compute, and where the query asks for it. */
  record Entry(String heading, Scalar value, Position position) {}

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
                  alias == null ? heading(expression, value) : alias.text(),
                  value,
                  expression.position()));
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
      if (valuesByHeading == null) {
        valuesByHeading = new NameIndex<>();
        for (Entry entry : entries) {
          valuesByHeading.add(entry.heading, entry.value);
        }
      }
      Scalar value = valuesByHeading.find(name, clause);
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

  private void expand(Select.Star star, Scope scope) {
    Name table = star.table();
    List<Source> sources = table == null ? scope.sources() : List.of(scope.source(table));
    if (sources.isEmpty()) {
      throw new SourceException(star.position(), "SELECT * needs a table in FROM");
    }
    for (Source source : sources) {
      for (int i = 0; i < source.definitions().size(); i++) {
        Column column = source.column(i);
        entries.add(new Entry(column.name(), column, star.position()));
      }
    }
  }

  private static String heading(Expression expression, Scalar value) {
    return switch (expression) {
      case Expression.ColumnReference reference ->
          value instanceof Column column ? column.name() : reference.column().text();
      case Expression.Call call -> call.function().text();
      case Expression.Cast cast -> {
        String inner =
            heading(cast.operand(), value instanceof Cast converted ? converted.operand() : value);
        yield inner.equals(NO_HEADING) ? cast.type().name() : inner;
      }
      case Expression.Case unused -> "case";
      default -> NO_HEADING;
    };
  }
}
