package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that one SELECT's expressions can name, before those of the queries around it. An ON
 * condition sees only the tables of its own join, which are always the ones added last.
 */
final class Scope {
  /** One column of a source. */
  record Slot(Source source, int ordinal) {
    String name() {
      return source.names().get(ordinal);
    }
  }

  private static final int MOST_SOURCES_TO_ASK = 24;

  private @Nullable Scope outer;
  private final List<Source> sources = new ArrayList<>();
  // As above, but with the columns that USING merges before those of its tables.
  private final List<Source> inStarOrder = new ArrayList<>();
  private final NameIndex<Source> sourcesByAlias = new NameIndex<>();
  private final Set<String> aliases = new HashSet<>();
  private final Map<Column, Source> owners = new HashMap<>();
  private final Set<Column> aggregates = new HashSet<>();
  // Columns that only a qualified name reaches, as USING has merged them.
  private final Set<Slot> merged = new HashSet<>();

  /** Filled only as unqualified names need it, which many queries never do. */
  private final NameIndex<Slot> slotsByName = new NameIndex<>();

  /** For each source in {@link #slotsByName}, the number of slots before it. */
  private final List<Integer> firstSlots = new ArrayList<>();

  private int hiddenSources;
  private Function<Name, @Nullable Scalar> headings = name -> null;

  Scope(@Nullable Scope outer) {
    this.outer = outer;
  }

  void placeInside(@Nullable Scope outer) {
    this.outer = outer;
  }

  void add(Source source, Position position) {
    if (!source.alias().isEmpty() && !aliases.add(source.alias())) {
      throw new SourceException(
          position, "FROM has two tables named \"" + source.alias() + "\"; give one an alias");
    }
    sources.add(source);
    inStarOrder.add(source);
    sourcesByAlias.add(source.alias(), source);
  }

  /** Adds the columns that stand for some others of the sources from {@code first} on. */
  void merge(Source columns, Set<Slot> replaced, int first, Position position) {
    add(columns, position);
    inStarOrder.add(first, inStarOrder.removeLast());
    indexSources();
    merged.addAll(replaced);
    replaced.forEach(slot -> slotsByName.remove(slot.name(), slot));
  }

  int size() {
    return sources.size();
  }

  /** Hides the first so many tables, and shows all others. */
  void hide(int count) {
    hiddenSources = count;
  }

  /** Lets a name that is no column mean a heading of the select list. */
  void allowHeadings(Function<Name, @Nullable Scalar> headings) {
    this.headings = headings;
  }

  /** Lists the columns that {@code *} gives for a range of the sources. */
  List<Slot> slots(int from, int to) {
    return inStarOrder.subList(from, to).stream()
        .flatMap(Scope::slotsOf)
        .filter(slot -> !merged.contains(slot))
        .toList();
  }

  private static Stream<Slot> slotsOf(Source source) {
    return IntStream.range(0, source.names().size()).mapToObj(ordinal -> new Slot(source, ordinal));
  }

  /** Returns the names and columns of {@code table.*}. */
  List<Query.Output> columnsOf(Name alias) {
    Scope scope = scopeOf(alias);
    return scope.named(slotsOf(requireNonNull(scope.ownSource(alias))).toList());
  }

  List<Query.Output> named(List<Slot> slots) {
    return Lists.map(slots, slot -> new Query.Output(slot.name(), column(slot)));
  }

  Column column(Slot slot) {
    Column column = slot.source.column(slot.ordinal);
    owners.putIfAbsent(column, slot.source);
    return column;
  }

  /** Returns the source of a column that a name has reached in this very scope, or null. */
  @Nullable Source sourceOf(Column column) {
    return owners.get(column);
  }

  /** Notes the result of an aggregate of this query, which its subqueries may read. */
  void addAggregate(Column result) {
    aggregates.add(result);
  }

  boolean isOuter(Column column) {
    return outer != null
        && (outer.owners.containsKey(column)
            || outer.aggregates.contains(column)
            || outer.isOuter(column));
  }

  Scalar resolve(Expression.ColumnReference reference) {
    Name name = reference.column();
    Name table = reference.table();
    if (table != null) {
      Scope scope = scopeOf(table);
      Source source = requireNonNull(scope.ownSource(table));
      int ordinal = source.ordinal(name);
      if (ordinal < 0) {
        throw SchemaNames.noSuchColumn(source.alias(), name);
      }
      return scope.column(new Slot(source, ordinal));
    }
    for (Scope scope = this; scope != null; scope = scope.outer) {
      Slot slot = scope.find(name);
      Scalar value =
          slot != null ? scope.column(slot) : Lists.same(scope, this) ? headings.apply(name) : null;
      if (value != null) {
        return value;
      }
    }
    throw new SourceException(
        reference.position(),
        "column "
            + name
            + " does not exist"
            + (hiddenSources > 0 ? " in the tables of this join" : ""));
  }

  /** Returns a column's name as its source spells it, which may be in another case. */
  String spelling(Expression.ColumnReference reference) {
    Name table = reference.table();
    Source source = table == null ? null : ownSource(table);
    Slot slot =
        table == null
            ? find(reference.column())
            : source == null ? null : new Slot(source, source.ordinal(reference.column()));
    return slot == null ? reference.column().text() : slot.name();
  }

  private @Nullable Source ownSource(Name alias) {
    return sourcesByAlias.find(alias, "table", hiddenSources, sources.size());
  }

  private Scope scopeOf(Name alias) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      if (scope.ownSource(alias) != null) {
        return scope;
      }
    }
    throw new SourceException(
        alias.position(),
        sourcesByAlias.find(alias, "table") == null
            ? "there is no table " + alias + " in FROM"
            : "table " + alias + " is not part of this join, so its ON condition cannot use it");
  }

  /** Returns the column that a name means on its own in this very scope, or null. */
  @Nullable Slot find(Name name) {
    return find(name, hiddenSources, sources.size());
  }

  /** Likewise, in a range of the sources. */
  @Nullable Slot find(Name name, int from, int to) {
    Slot plain =
        merged.isEmpty() && to - from <= MOST_SOURCES_TO_ASK
            ? onlyStoredColumn(name, from, to)
            : null;
    if (plain != null) {
      return plain;
    }
    indexSources();
    return slotsByName.find(name, "column", slotsBefore(from), slotsBefore(to));
  }

  /** Spares indexing wide tables in the usual case: just one of them has exactly the name. */
  private @Nullable Slot onlyStoredColumn(Name name, int from, int to) {
    Slot found = null;
    for (Source source : sources.subList(from, to)) {
      int ordinal = source.declaredOrdinal(name);
      if (!source.hasDeclaredNames() || (ordinal >= 0 && found != null)) {
        return null;
      }
      found = ordinal >= 0 ? new Slot(source, ordinal) : found;
    }
    return found;
  }

  private void indexSources() {
    while (firstSlots.size() < sources.size()) {
      Source source = sources.get(firstSlots.size());
      firstSlots.add(slotsByName.size());
      for (int i = 0; i < source.names().size(); i++) {
        slotsByName.add(source.names().get(i), new Slot(source, i));
      }
    }
  }

  private int slotsBefore(int source) {
    return source < firstSlots.size() ? firstSlots.get(source) : slotsByName.size();
  }
}
