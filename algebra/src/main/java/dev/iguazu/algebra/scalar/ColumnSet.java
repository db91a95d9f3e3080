package dev.iguazu.algebra.scalar;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An immutable set of columns that iterates in order of id. */
public final class ColumnSet extends AbstractSet<Column> {
  public static final ColumnSet EMPTY = new ColumnSet(new Column[0]);

  private static final Comparator<Column> BY_ID = (a, b) -> Long.compare(a.id(), b.id());

  private final Column[] sorted;

  private ColumnSet(Column[] sorted) {
    this.sorted = sorted;
  }

  public static ColumnSet of(Collection<Column> columns) {
    Column[] all = columns.toArray(new Column[0]);
    Arrays.sort(all, BY_ID);
    int size = 0;
    for (Column column : all) {
      if (size == 0 || !column.equals(all[size - 1])) {
        all[size++] = column;
      }
    }
    return new ColumnSet(size == all.length ? all : Arrays.copyOf(all, size));
  }

  /** Returns the columns that any of the scalars reads. */
  public static ColumnSet readBy(List<? extends Scalar> scalars) {
    List<Column> found = new ArrayList<>();
    collect(scalars, found);
    return of(found);
  }

  private static void collect(List<? extends Scalar> scalars, List<Column> found) {
    for (Scalar scalar : scalars) {
      if (scalar instanceof Column column) {
        found.add(column);
      } else if (scalar instanceof Subquery subquery) {
        found.addAll(subquery.columns());
      } else {
        collect(scalar.operands(), found);
      }
    }
  }

  public ColumnSet union(Collection<Column> other) {
    if (containsAll(other)) {
      return this;
    }
    List<Column> all = new ArrayList<>(Arrays.asList(sorted));
    all.addAll(other);
    return of(all);
  }

  public ColumnSet intersection(Set<Column> other) {
    return filter(other, true);
  }

  public ColumnSet minus(Set<Column> other) {
    return filter(other, false);
  }

  private ColumnSet filter(Set<Column> other, boolean keepMembers) {
    Column[] kept = new Column[sorted.length];
    int size = 0;
    for (Column column : sorted) {
      if (other.contains(column) == keepMembers) {
        kept[size++] = column;
      }
    }
    return size == sorted.length ? this : new ColumnSet(Arrays.copyOf(kept, size));
  }

  /** Returns a column's position in order of id, or a negative number if it is no member. */
  public int indexOf(Column column) {
    return Arrays.binarySearch(sorted, column, BY_ID);
  }

  public Column get(int position) {
    return sorted[position];
  }

  @Override
  public boolean contains(@Nullable Object element) {
    return element instanceof Column column && indexOf(column) >= 0;
  }

  @Override
  public Iterator<Column> iterator() {
    return Arrays.asList(sorted).iterator();
  }

  @Override
  public int size() {
    return sorted.length;
  }
}
