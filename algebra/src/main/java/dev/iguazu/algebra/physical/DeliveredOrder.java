package dev.iguazu.algebra.physical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Column;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The order that a plan's rows are known to be in.
 *
 * @param tieless whether no two rows agree on all the keys, so that any further key is in order too
 * @param lacksNulls whether no key is ever NULL, so that NULLs are wherever they are wanted
 */
record DeliveredOrder(List<SortKey> keys, boolean tieless, boolean lacksNulls) {
  static final DeliveredOrder NONE = sorted(List.of());
  static final DeliveredOrder SINGLE_ROW = new DeliveredOrder(List.of(), true, false);

  static DeliveredOrder sorted(List<SortKey> keys) {
    return new DeliveredOrder(keys, false, false);
  }

  /** Returns the order of an inner merge join, in which a NULL key matches nothing. */
  static DeliveredOrder merged(List<SortKey> keys) {
    return new DeliveredOrder(keys, false, true);
  }

  /** Whether rows that agree on the groups are adjacent, and within a group in the given order. */
  boolean satisfies(List<Column> groups, Ordering within, UnaryOperator<Column> representative) {
    Set<Column> ungrouped = new HashSet<>(Lists.map(groups, representative));
    Deque<SortKey> wanted = new ArrayDeque<>(within.keys());
    Set<Column> seen = new HashSet<>();
    for (SortKey key : keys) {
      Column column = representative.apply(key.column());
      if (seen.contains(column)) {
        continue;
      }
      if (ungrouped.isEmpty()
          ? !isNext(key, wanted, representative, seen)
          : !ungrouped.remove(column)) {
        return ungrouped.isEmpty() && wanted.isEmpty();
      }
      seen.add(column);
    }
    wanted.removeIf(key -> seen.contains(representative.apply(key.column())));
    return tieless || (ungrouped.isEmpty() && wanted.isEmpty());
  }

  /** Whether a key is the first wanted one on a column that has not been seen. */
  private boolean isNext(
      SortKey key, Deque<SortKey> wanted, UnaryOperator<Column> representative, Set<Column> seen) {
    wanted.removeIf(each -> seen.contains(representative.apply(each.column())));
    SortKey next = wanted.peek();
    return next != null
        && representative.apply(next.column()).equals(representative.apply(key.column()))
        && next.descending() == key.descending()
        && (lacksNulls || next.nullsFirst() == key.nullsFirst());
  }

  /** Returns the order of the groups, once rows in this order are grouped by adjacent columns. */
  DeliveredOrder grouped(List<Column> groups, UnaryOperator<Column> representative) {
    List<Column> kept = Lists.map(groups, representative);
    return new DeliveredOrder(
        keys.stream().takeWhile(key -> kept.contains(representative.apply(key.column()))).toList(),
        true,
        lacksNulls);
  }
}
