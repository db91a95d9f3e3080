package dev.iguazu.algebra.scalar;

import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An immutable set of columns that iterates in order of id. Two are combined by merging. */
public final class ColumnSet extends AbstractSet<Column> {
  public static final ColumnSet EMPTY = new ColumnSet(new Column[0], 0);

  private static final Comparator<Column> BY_ID = (a, b) -> Long.compare(a.id(), b.id());
  private static final int MOST_TO_SORT_BY_INSERTION = 24;

  private final Column[] sorted;
  private int hash;

  private ColumnSet(Column[] sorted, int size) {
    this.sorted = size == sorted.length ? sorted : Arrays.copyOf(sorted, size);
  }

  public static ColumnSet of(Collection<Column> columns) {
    if (columns instanceof ColumnSet set) {
      return set;
    }
    Gathering all = new Gathering(columns.size());
    for (Column column : columns) {
      all.add(column);
    }
    return all.toSet();
  }

  /** Returns the column that each of some things has. */
  public static <T> ColumnSet of(List<T> holders, Function<T, Column> columnOf) {
    Gathering all = new Gathering(holders.size());
    for (int i = 0; i < holders.size(); i++) {
      all.add(columnOf.apply(holders.get(i)));
    }
    return all.toSet();
  }

  /** Returns the columns that any of the scalars reads. */
  public static ColumnSet readBy(List<? extends Scalar> scalars) {
    Gathering read = new Gathering(2 * scalars.size());
    read.addReadBy(scalars);
    return read.toSet();
  }

  public ColumnSet union(Collection<Column> others) {
    ColumnSet other = of(others);
    if (containsAll(other)) {
      return this;
    }
    Column[] merged = new Column[sorted.length + other.sorted.length];
    int size = 0;
    int next = 0;
    for (Column column : sorted) {
      while (next < other.sorted.length && other.sorted[next].id() <= column.id()) {
        Column added = other.sorted[next++];
        if (added.id() != column.id()) {
          merged[size++] = added;
        }
      }
      merged[size++] = column;
    }
    System.arraycopy(other.sorted, next, merged, size, other.sorted.length - next);
    return new ColumnSet(merged, size + other.sorted.length - next);
  }

  /** Takes time in proportion to the smaller set, if both are of this class. */
  public ColumnSet intersection(Set<Column> other) {
    if (other instanceof ColumnSet few && few.size() < size() / 8) {
      Gathering shared = new Gathering(few.size());
      for (Column column : few.sorted) {
        int position = indexOf(column);
        if (position >= 0) {
          shared.add(sorted[position]);
        }
      }
      return shared.toSet();
    }
    return filter(other, true);
  }

  public ColumnSet minus(Set<Column> other) {
    return filter(other, false);
  }

  private ColumnSet filter(Set<Column> other, boolean keepMembers) {
    Column[] kept = new Column[sorted.length];
    int size = 0;
    int from = 0;
    for (Column column : sorted) {
      boolean isMember;
      if (other instanceof ColumnSet set) {
        int position = set.search(column.id(), from);
        isMember = position >= 0;
        from = isMember ? position + 1 : ~position;
      } else {
        isMember = other.contains(column);
      }
      if (isMember == keepMembers) {
        kept[size++] = column;
      }
    }
    return size == sorted.length ? this : new ColumnSet(kept, size);
  }

  /** Returns a column's position in order of id, or a negative number if it is no member. */
  public int indexOf(Column column) {
    return search(column.id(), 0);
  }

  /**
   * Searches by halves, but first where a merge would look. A miss gives the complement of its
   * place.
   */
  private int search(long id, int from) {
    int low = from;
    int high = sorted.length - 1;
    for (int probe = low; low <= high; probe = (low + high) >>> 1) {
      long found = sorted[probe].id();
      if (found == id) {
        return probe;
      } else if (found < id) {
        low = probe + 1;
      } else {
        high = probe - 1;
      }
    }
    return ~low;
  }

  public Column get(int position) {
    return sorted[position];
  }

  @Override
  public boolean contains(@Nullable Object element) {
    return element instanceof Column column && indexOf(column) >= 0;
  }

  @Override
  public boolean containsAll(Collection<?> others) {
    if (!(others instanceof ColumnSet other)) {
      return super.containsAll(others);
    }
    int from = other.size() <= size() ? 0 : -1;
    for (int i = 0; i < other.sorted.length && from >= 0; i++) {
      int position = search(other.sorted[i].id(), from);
      from = position < 0 ? -1 : position + 1;
    }
    return from >= 0;
  }

  @Override
  public Iterator<Column> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < sorted.length;
      }

      @Override
      public Column next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return sorted[next++];
      }
    };
  }

  @Override
  public void forEach(Consumer<? super Column> action) {
    for (Column column : sorted) {
      action.accept(column);
    }
  }

  @Override
  public Object[] toArray() {
    return Arrays.copyOf(sorted, sorted.length, Object[].class);
  }

  @Override
  public int size() {
    return sorted.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return super.equals(other);
  }

  /** Threads that race compute the same value. */
  @Override
  public int hashCode() {
    int known = hash;
    if (known == 0) {
      known = super.hashCode();
      hash = known;
    }
    return known;
  }

  /**
   * Columns in any order, perhaps repeated, on their way to a set. The first of equal ones stays.
   */
  private static final class Gathering {
    private Column[] columns;
    private int size;

    Gathering(int expected) {
      columns = new Column[expected];
    }

    void add(Column column) {
      if (size == columns.length) {
        columns = Arrays.copyOf(columns, 2 * size + 4);
      }
      columns[size++] = column;
    }

    void addReadBy(List<? extends Scalar> scalars) {
      for (int i = 0; i < scalars.size(); i++) {
        addReadBy(scalars.get(i));
      }
    }

    private void addReadBy(Scalar scalar) {
      if (scalar instanceof Column column) {
        add(column);
      } else if (scalar instanceof Comparison comparison) {
        addReadBy(comparison.left());
        addReadBy(comparison.right());
      } else if (scalar instanceof Subquery subquery) {
        subquery.columns().forEach(this::add);
      } else if (!(scalar instanceof Literal)) {
        addReadBy(scalar.operands());
      }
    }

    ColumnSet toSet() {
      if (size > MOST_TO_SORT_BY_INSERTION) {
        Arrays.sort(columns, 0, size, BY_ID);
      }
      int kept = 0;
      for (int i = 0; i < size; i++) {
        Column column = columns[i];
        int place = kept;
        while (place > 0 && columns[place - 1].id() > column.id()) {
          place--;
        }
        if (place == 0 || columns[place - 1].id() != column.id()) {
          for (int moved = kept++; moved > place; moved--) {
            columns[moved] = columns[moved - 1];
          }
          columns[place] = column;
        }
      }
      return kept == 0 ? EMPTY : new ColumnSet(columns, kept);
    }
  }
}
