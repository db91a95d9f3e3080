package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.FromItem;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
    int end = scope.size();
    List<Name> names =
        step.match() instanceof FromItem.Using using
            ? using.columns()
            : scope.slots(first, middle).stream()
                .map(slot -> new Name(Name.fold(slot.name()), false, step.position()))
                .filter(name -> scope.find(name, middle, end) != null)
                .toList();
    Set<Scope.Slot> replaced = new HashSet<>();
    List<String> headings = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (Name name : names) {
      List<Scope.Slot> pair =
          List.of(
              present(scope.find(name, first, middle), name, "left"),
              present(scope.find(name, middle, end), name, "right"));
      if (replaced.contains(pair.getFirst())) {
        throw new SourceException(name.position(), "USING names " + name + " twice");
      }
      List<Operand> sides =
          Lists.map(pair, slot -> new Operand(scope.column(slot), false, name.position()));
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

  private static Scope.Slot present(Scope.@Nullable Slot slot, Name name, String which) {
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
