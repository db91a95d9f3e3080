package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Disjoint classes of columns, which merge as equalities are added. */
final class EqualColumns {
  private final Map<Column, List<Column>> classOf = new LinkedHashMap<>();

  /** Records that the columns are all equal. */
  void add(ColumnSet columns) {
    List<Column> merged = null;
    for (Column column : columns) {
      List<Column> other =
          classOf.computeIfAbsent(column, alone -> new ArrayList<>(List.of(alone)));
      merged = merged == null ? other : merge(merged, other);
    }
  }

  private List<Column> merge(List<Column> a, List<Column> b) {
    if (a.size() < b.size()) {
      return merge(/* a= */ b, /* b= */ a);
    }
    if (!Lists.same(a, b)) {
      a.addAll(b);
      b.forEach(column -> classOf.put(column, a));
    }
    return a;
  }

  /** Returns the class of a column, which is empty if it equals no other. */
  List<Column> classOf(Column column) {
    return classOf.getOrDefault(column, List.of());
  }

  List<ColumnSet> classes() {
    List<ColumnSet> classes = new ArrayList<>();
    classOf.forEach((column, members) -> {
      if (column.equals(members.getFirst())) {
        classes.add(ColumnSet.of(members));
      }
    });
    return classes;
  }
}
