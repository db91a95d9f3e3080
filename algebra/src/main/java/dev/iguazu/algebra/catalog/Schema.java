package dev.iguazu.algebra.catalog;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** An immutable set of tables, in the order of their creation. */
public final class Schema {
  public static final Schema EMPTY = new Schema(Map.of(), name -> Optional.empty());

  private final Map<String, Table> tables;

  private final Function<String, Optional<Table>> undeclared;

  private Schema(Map<String, Table> tables, Function<String, Optional<Table>> undeclared) {
    this.tables = tables;
    this.undeclared = undeclared;
  }

  /** Returns this schema with a way to find the tables that it does not declare, such as files. */
  public Schema orElse(Function<String, Optional<Table>> undeclared) {
    return new Schema(tables, undeclared);
  }

  /** Looks for a table that a query names and that is not declared. */
  public Optional<Table> undeclaredTable(String name) {
    return undeclared.apply(name);
  }

  public Optional<Table> table(String name) {
    return Optional.ofNullable(tables.get(name));
  }

  public Collection<Table> tables() {
    return Collections.unmodifiableCollection(tables.values());
  }

  /** Returns this schema with more tables, each replacing any table of the same name. */
  public Schema with(Collection<Table> added) {
    Map<String, Table> all = new LinkedHashMap<>(tables);
    added.forEach(table -> all.put(table.name(), table));
    return new Schema(all, undeclared);
  }
}
