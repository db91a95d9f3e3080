package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.FromItem;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;

/**
 * Binds USING or NATURAL: equalities of like-named columns, each pair of which then counts as one.
 */
final class UsingJoin {
  private final List<Scalar> conditions = new ArrayList<>();
  private final Projection merged;

  /**
   * The left side is the scope's sources from {@code first} up to {@code middle}, and the right the
   * rest.
   */
  UsingJoin(Binding binding, Scope scope, FromItem.Step step, int first, int middle) {
    this.merged = new Projection(binding, scope);
    List<Scope.Slot> leftSlots = scope.slots(first, middle);
    NameIndex<Scope.Slot> left = NameIndex.of(leftSlots, Scope.Slot::name);
    NameIndex<Scope.Slot> right = NameIndex.of(scope.slots(middle, scope.size()), Scope.Slot::name);
    List<Name> names =
        step.match() instanceof FromItem.Using using
            ? using.columns()
            : leftSlots.stream()
                .map(slot -> new Name(Name.fold(slot.name()), false, step.position()))
                .filter(name -> right.find(name, "column") != null)
                .toList();
    List<Scope.Slot> replaced = new ArrayList<>();
    List<String> headings = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (Name name : names) {
      List<Scope.Slot> pair = List.of(find(left, name, "left"), find(right, name, "right"));
      if (replaced.contains(pair.getFirst())) {
        throw new SourceException(name.position(), "USING names " + name + " twice");
      }
      List<Operand> sides =
          pair.stream()
              .map(slot -> new Operand(scope.column(slot), false, name.position()))
              .toList();
      conditions.add(
          Coercion.compare(Comparison.Operator.EQUAL, sides.getFirst(), sides.getLast()));
      List<Scalar> unified = Coercion.unify(sides, "USING cannot match %s with %s");
      Scalar value =
          switch (step.kind()) {
            case INNER, LEFT -> unified.getFirst();
            case RIGHT -> unified.getLast();
            case FULL -> new Coalesce(unified);
          };
      replaced.addAll(pair);
      headings.add(pair.getFirst().name());
      columns.add(merged.columnFor(value, headings.getLast()));
    }
    scope.merge(Source.of("", headings, columns), replaced, first, step.position());
  }

  private static Scope.Slot find(NameIndex<Scope.Slot> side, Name name, String which) {
    Scope.Slot slot = side.find(name, "column");
    if (slot == null) {
      throw new SourceException(
          name.position(), "the " + which + " side of the join has no column " + name);
    }
    return slot;
  }

  List<Scalar> conditions() {
    return conditions;
  }

  Relation withMergedColumns(Relation join) {
    return merged.addedTo(join);
  }
}
