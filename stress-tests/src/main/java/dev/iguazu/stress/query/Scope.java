package dev.iguazu.stress.query;

import dev.iguazu.algebra.Lists;
import java.util.List;

/**
 * What an expression may read.
 *
 * @param own the columns of its own query
 * @param outer those of the queries round it
 * @param depth how many more levels of subqueries it may have
 */
record Scope(List<Field> own, List<Field> outer, int depth) {
  static Scope top(int depth) {
    return new Scope(List.of(), List.of(), depth);
  }

  Scope reading(List<Field> fields) {
    return new Scope(fields, outer, depth);
  }

  /** Returns the scope of a subquery, before it has a FROM clause. */
  Scope nested() {
    return new Scope(List.of(), Lists.concatenate(outer, own), depth - 1);
  }

  Scope withoutSubqueries() {
    return new Scope(own, outer, 0);
  }

  Scope ownColumnsOnly() {
    return new Scope(own, List.of(), 0);
  }
}
