package dev.iguazu.algebra.logical;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a scan gives, each with its position in the table. Their names play no part, so
 * a rule may rename them freely.
 *
 * @param ordinals in the order of the columns
 */
public record ScannedColumns(Table table, ColumnSet columns, List<Integer> ordinals) {
  public ScannedColumns {
    ordinals = List.copyOf(ordinals);
  }

  public static ScannedColumns of(Table table, Map<Column, Integer> ordinals) {
    ColumnSet columns = ColumnSet.of(ordinals.keySet());
    return new ScannedColumns(
        table,
        columns,
        Lists.map(List.copyOf(columns), column -> requireNonNull(ordinals.get(column))));
  }

  /** Returns what the table declares of one of the columns. */
  public ColumnDefinition definitionOf(Column column) {
    return table.columns().get(ordinalOf(column));
  }

  /** Returns the columns of a key, or null unless all of them are read. */
  public @Nullable ColumnSet columnsOf(Key key) {
    List<Column> found = leading(key.columns());
    return found.size() < key.columns().size() ? null : ColumnSet.of(found);
  }

  /** Returns the columns of the given names, up to the first that is not read. */
  public List<Column> leading(List<String> names) {
    List<Column> found = new ArrayList<>();
    for (String name : names) {
      int position = ordinals.indexOf(table.ordinal(name));
      if (position < 0) {
        break;
      }
      found.add(columns.get(position));
    }
    return found;
  }

  public List<String> namesOf(List<Column> some) {
    return Lists.map(some, column -> definitionOf(column).name());
  }

  /** Whether some of the columns, in their order, are the first of an index. */
  public boolean leadIndex(List<Column> some) {
    List<String> names = namesOf(some);
    return Lists.any(
        table.indexedColumns(),
        index -> index.size() >= names.size() && index.subList(0, names.size()).equals(names));
  }

  /** Whether some of the columns hold a whole key. */
  public boolean holdKey(Collection<Column> some) {
    return Lists.any(
        table.keys(),
        key -> {
          ColumnSet ofKey = columnsOf(key);
          return ofKey != null && some.containsAll(ofKey);
        });
  }

  /** Returns some of the columns. */
  public ScannedColumns keeping(ColumnSet kept) {
    return new ScannedColumns(table, kept, Lists.map(List.copyOf(kept), this::ordinalOf));
  }

  ScannedColumns renamed(UnaryOperator<Column> renaming) {
    return of(table, columns.stream().collect(Collectors.toMap(renaming, this::ordinalOf)));
  }

  private int ordinalOf(Column column) {
    return ordinals.get(columns.indexOf(column));
  }
}
