package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.ArrayList;
import java.util.List;

/** Finds the columns of a stack of operators that pass on their inputs', with one sort for all. */
final class PassedColumns {
  private PassedColumns() {}

  static ColumnSet of(Relation root) {
    List<Column> found = new ArrayList<>();
    List<Relation> unvisited = new ArrayList<>(List.of(root));
    while (!unvisited.isEmpty()) {
      Relation next = unvisited.removeLast();
      switch (next) {
        case Join(JoinType type, Relation left, Relation right, var conditions) -> {
          if (type.mark() != null) {
            found.add(type.mark());
          }
          if (type.kind().keepsRight()) {
            unvisited.add(right);
          }
          if (type.kind().keepsLeft()) {
            unvisited.add(left);
          }
        }
        case LateralJoin lateral -> unvisited.add(lateral.join());
        case Filter filter -> unvisited.add(filter.input());
        case Window window -> {
          window.calls().forEach(call -> found.add(call.column()));
          unvisited.add(window.input());
        }
        default -> found.addAll(next.columns());
      }
    }
    return ColumnSet.of(found);
  }
}
