package dev.iguazu.algebra.catalog;

import dev.iguazu.algebra.function.UserFunction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** An immutable set of tables and views, in the order of their creation, and of functions. */
public final class Schema {
  public static final Schema EMPTY =
      new Schema(Map.of(), Map.of(), Map.of(), Set.of(), Map.of(), name -> Optional.empty());

  private final Map<String, Table> tables;
  private final Map<String, View> views;
  private final Map<String, List<UserFunction>> functions;
  private final Set<String> dropped;
  private final Map<QualifiedName, String> qualified;
  private final Function<String, Optional<Table>> undeclared;

  private Schema(
      Map<String, Table> tables,
      Map<String, View> views,
      Map<String, List<UserFunction>> functions,
      Set<String> dropped,
      Map<QualifiedName, String> qualified,
      Function<String, Optional<Table>> undeclared) {
    this.tables = tables;
    this.views = views;
    this.functions = functions;
    this.dropped = dropped;
    this.qualified = qualified;
    this.undeclared = undeclared;
  }

  /** Returns this schema with a way to find the tables that it does not declare, such as files. */
  public Schema orElse(Function<String, Optional<Table>> undeclared) {
    return new Schema(tables, views, functions, dropped, qualified, undeclared);
  }

  /** Returns this schema with the name by which it knows each qualified table and view. */
  public Schema withQualifiedNames(Map<QualifiedName, String> names) {
    return new Schema(tables, views, functions, dropped, Map.copyOf(names), undeclared);
  }

  public Map<QualifiedName, String> qualifiedNames() {
    return qualified;
  }

  /** Looks for a table that a query names and that is not declared. */
  public Optional<Table> undeclaredTable(String name) {
    return wasDropped(name) ? Optional.empty() : undeclared.apply(name);
  }

  /**
   * Whether something of this name, in any case, has been dropped, which hides its file for good.
   */
  public boolean wasDropped(String name) {
    return dropped.contains(name.toLowerCase(Locale.ROOT));
  }

  public Optional<Table> table(String name) {
    return Optional.ofNullable(tables.get(name));
  }

  public Collection<Table> tables() {
    return Collections.unmodifiableCollection(tables.values());
  }

  public Optional<View> view(String name) {
    return Optional.ofNullable(views.get(name));
  }

  public Collection<View> views() {
    return Collections.unmodifiableCollection(views.values());
  }

  /** Returns this schema with more tables, each replacing any table of the same name. */
  public Schema with(Collection<Table> added) {
    if (added.isEmpty()) {
      return this;
    }
    Map<String, Table> all = new LinkedHashMap<>(tables);
    added.forEach(table -> all.put(table.name(), table));
    return new Schema(all, views, functions, dropped, qualified, undeclared);
  }

  /** Returns this schema with a view, which replaces any view of the same name. */
  public Schema with(View view) {
    Map<String, View> all = new LinkedHashMap<>(views);
    all.put(view.name(), view);
    return new Schema(tables, all, functions, dropped, qualified, undeclared);
  }

  /** Returns the overloads that users have given a name, in lower case. */
  public List<UserFunction> functions(String name) {
    return functions.getOrDefault(name, List.of());
  }

  /** Returns this schema with a function, which replaces any of the same name and parameters. */
  public Schema with(UserFunction function) {
    List<UserFunction> overloads = new ArrayList<>(functions(function.sqlName()));
    overloads.removeIf(other -> other.parameters().equals(function.parameters()));
    overloads.add(function);
    Map<String, List<UserFunction>> all = new HashMap<>(functions);
    all.put(function.sqlName(), List.copyOf(overloads));
    return new Schema(tables, views, all, dropped, qualified, undeclared);
  }

  /** Returns this schema without the table or view of a name. */
  public Schema without(String name) {
    Set<String> hidden = new HashSet<>(dropped);
    hidden.add(name.toLowerCase(Locale.ROOT));
    return new Schema(
        without(name, tables), without(name, views), functions, hidden, qualified, undeclared);
  }

  private static <T> Map<String, T> without(String name, Map<String, T> named) {
    if (!named.containsKey(name)) {
      return named;
    }
    Map<String, T> rest = new LinkedHashMap<>(named);
    rest.remove(name);
    return rest;
  }
}
