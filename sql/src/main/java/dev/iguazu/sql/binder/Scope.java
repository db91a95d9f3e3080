package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tables that one SELECT's expressions can name. An ON condition sees only the tables of its
 * own join, which are always the ones added last.
 */
final class Scope {
  private record Slot(Source source, int ordinal) {}

  private final List<Source> sources = new ArrayList<>();
  private final NameIndex<Source> sourcesByAlias = new NameIndex<>();
  private final Map<String, Source> sourcesByExactAlias = new HashMap<>();

  /** Filled only as unqualified names need it, which many queries never do. */
  private final NameIndex<Slot> slotsByName = new NameIndex<>();

  /** For each source in {@link #slotsByName}, the number of slots before it. */
  private final List<Integer> firstSlots = new ArrayList<>();

  private int hiddenSources;

  void add(Source source, Position position) {
    if (sourcesByExactAlias.put(source.alias(), source) != null) {
      throw new SourceException(
          position, "FROM has two tables named \"" + source.alias() + "\"; give one an alias");
    }
    sources.add(source);
    sourcesByAlias.add(source.alias(), source);
  }

  List<Source> sources() {
    return sources;
  }

  /** Hides the first so many tables, and shows all others. */
  void hide(int count) {
    hiddenSources = count;
  }

  Source source(Name alias) {
    Source source = sourcesByAlias.find(alias, "table", hiddenSources);
    if (source == null) {
      throw new SourceException(
          alias.position(),
          sourcesByAlias.find(alias, "table") == null
              ? "there is no table " + alias + " in FROM"
              : "table " + alias + " is not part of this join, so its ON condition cannot use it");
    }
    return source;
  }

  Source sourceOf(Column column) {
    return requireNonNull(sourcesByExactAlias.get(column.qualifier()));
  }

  Column column(Expression.ColumnReference reference) {
    Name table = reference.table();
    Column column =
        table == null ? find(reference.column()) : source(table).column(reference.column());
    if (column == null) {
      throw new SourceException(
          reference.position(),
          "column "
              + reference.column()
              + " does not exist"
              + (hiddenSources > 0 ? " in the tables of this join" : ""));
    }
    return column;
  }

  /** Returns the column that a name means on its own, or null. */
  @Nullable Column find(Name name) {
    while (firstSlots.size() < sources.size()) {
      Source source = sources.get(firstSlots.size());
      firstSlots.add(slotsByName.size());
      for (int i = 0; i < source.definitions().size(); i++) {
        slotsByName.add(source.definitions().get(i).name(), new Slot(source, i));
      }
    }
    Slot slot =
        slotsByName.find(name, "column", hiddenSources == 0 ? 0 : firstSlots.get(hiddenSources));
    return slot == null ? null : slot.source.column(slot.ordinal);
  }
}
