package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import java.util.HashMap;
import java.util.Map;

/** What all parts of one statement share while it is bound. */
final class Binding {
  /**
   * BETWEEN and others repeat their operand, so a short text could otherwise grow exponentially.
   */
  private static final int MAX_TERMS = 2_000_000;

  private final SchemaNames names;
  private final Map<String, Integer> computedNames = new HashMap<>();
  private long columns;
  private int terms;
  private int depth;

  Binding(Schema schema) {
    this.names = new SchemaNames(schema);
  }

  SchemaNames names() {
    return names;
  }

  Column scannedColumn(String alias, ColumnDefinition definition) {
    return new Column(columns++, alias, definition.name(), definition.type());
  }

  /**
   * Makes a column whose name is numbered if need be, so that a plan's reader can tell it apart.
   */
  Column computedColumn(String name, DataType type) {
    int uses = computedNames.merge(name, 1, Integer::sum);
    return new Column(columns++, "", uses == 1 ? name : name + "_" + uses, type);
  }

  void enter(Expression expression) {
    if (++depth > Expression.MAX_DEPTH) {
      throw Expression.tooDeep(expression.position());
    }
    if (++terms > MAX_TERMS) {
      throw new SourceException(
          expression.position(),
          "the statement has more than "
              + MAX_TERMS
              + " terms, counting the operand of BETWEEN, IN and CASE at each comparison");
    }
  }

  void leave() {
    depth--;
  }
}
