package dev.iguazu.sql.binder;

import dev.iguazu.sql.syntax.Name;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a query stands: inside which others, and under which WITH.
 *
 * @param around the binder of the clause that holds it, or null at the top
 * @param commonTables gives a fresh reading of the common table of a name, or null
 */
record Context(
    Binding binding,
    @Nullable ExpressionBinder around,
    Function<Name, @Nullable BoundQuery> commonTables) {
  static Context top(Binding binding) {
    return new Context(binding, null, name -> null);
  }

  /** Returns the tables of the query around this one, or null at the top. */
  @Nullable Scope outer() {
    return around == null ? null : around.scope();
  }

  Context inside(ExpressionBinder clause) {
    return new Context(binding, clause, commonTables);
  }

  Context withCommonTables(Function<Name, @Nullable BoundQuery> nearer) {
    return new Context(
        binding,
        around,
        name -> {
          BoundQuery found = nearer.apply(name);
          return found != null ? found : commonTables.apply(name);
        });
  }
}
