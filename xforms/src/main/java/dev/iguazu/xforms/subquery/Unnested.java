package dev.iguazu.xforms.subquery;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rows without lateral joins, and columns that are still to be computed from them. Putting that off
 * keeps a run of subqueries one join, where a projection after each would copy all columns so far.
 */
record Unnested(Relation rows, List<Assignment> pending) {
  Unnested(Relation rows) {
    this(rows, List.of());
  }

  Relation relation() {
    return Project.adding(rows, pending);
  }

  /** Returns the same, with rows that have all of some columns. */
  Unnested providing(ColumnSet columns) {
    return Lists.any(pending, each -> columns.contains(each.column()))
        ? new Unnested(relation())
        : this;
  }

  Unnested filtered(List<Scalar> conditions) {
    ColumnSet read = ColumnSet.readBy(conditions);
    Map<Column, Scalar> values = new HashMap<>();
    for (Assignment each : pending) {
      if (read.contains(each.column())) {
        values.put(each.column(), each.value());
      }
    }
    return new Unnested(
        Filter.over(rows, Lists.mapKeepingIdentity(conditions, each -> each.substitute(values))),
        pending);
  }
}
