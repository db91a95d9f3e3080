package dev.iguazu.executor.sort;

import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.executor.vector.Vector;

/** Compares rows by sort keys. */
final class RowOrder {
  final Vector[] keys;
  final boolean[] descending;
  final boolean[] nullsFirst;

  /** Takes the values of each key. Any further vectors break ties, in ascending order. */
  RowOrder(Ordering ordering, Vector[] keys) {
    this.keys = keys;
    this.descending = new boolean[keys.length];
    this.nullsFirst = new boolean[keys.length];
    for (int i = 0; i < ordering.keys().size(); i++) {
      descending[i] = ordering.keys().get(i).descending();
      nullsFirst[i] = ordering.keys().get(i).nullsFirst();
    }
  }

  /** Compares a row with one of other values of the same keys. */
  int compare(int row, Vector[] others, int otherRow) {
    for (int i = 0; i < keys.length; i++) {
      int sign = keys[i].compareNullsLast(row, others[i], otherRow);
      if (sign != 0) {
        boolean hasNull = keys[i].isNull(row) || others[i].isNull(otherRow);
        return (hasNull ? nullsFirst[i] : descending[i]) ? -sign : sign;
      }
    }
    return 0;
  }

  /** Whether one row comes before another, given their prefixes. Ties go by row number. */
  boolean precedes(long prefix, int row, long otherPrefix, int otherRow) {
    if (prefix != otherPrefix) {
      return prefix < otherPrefix;
    }
    int sign = compare(row, keys, otherRow);
    return sign != 0 ? sign < 0 : row < otherRow;
  }

  /** Returns a long that decides a row's order, except among rows where it is equal. */
  long prefix(int row) {
    if (keys.length == 0) {
      return 0;
    }
    Vector key = keys[0];
    if (key.isNull(row)) {
      return nullsFirst[0] ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    long ascending;
    if (key.isText()) {
      ascending = key.texts().prefix(key.code(row)) ^ Long.MIN_VALUE;
    } else if (key.excess(row) != 0) {
      ascending = key.excess(row) < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    } else {
      ascending = key.orderKey(row);
    }
    return descending[0] ? ~ascending : ascending;
  }
}
