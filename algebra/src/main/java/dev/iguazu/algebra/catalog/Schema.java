package dev.iguazu.algebra.catalog;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** An immutable set of tables, in the order of their creation. */
public final class Schema {
  public static final Schema EMPTY = new Schema(Map.of());

  private final Map<String, Table> tables;

  private Schema(Map<String, Table> tables) {
    this.tables = tables;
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
    return new Schema(all);
  }
}
