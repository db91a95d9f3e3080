package dev.iguazu.sql.binder;

import dev.iguazu.sql.syntax.Name;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a query stands: inside which others, and under which WITH.
 *
 * @param outer the tables of the query around it, or null at the top
 * @param commonTables gives a fresh reading of the common table of a name, or null
 */
record Context(
    Binding binding, @Nullable Scope outer, Function<Name, @Nullable BoundQuery> commonTables) {
  static Context top(Binding binding) {
    return new Context(binding, null, name -> null);
  }

  Context inside(Scope scope) {
    return new Context(binding, scope, commonTables);
  }

  Context withCommonTables(Function<Name, @Nullable BoundQuery> nearer) {
    return new Context(
        binding,
        outer,
        name -> {
          BoundQuery found = nearer.apply(name);
          return found != null ? found : commonTables.apply(name);
        });
  }
}
