package dev.iguazu.xforms.subquery;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.CommonTable;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.xforms.Copies;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values that the left side of a lateral join gives to the columns that its right side reads.
 */
final class Domain {
  /** A lifted relation in which some outer columns have a local column that always equals them. */
  record Bound(Lifted lifted, Map<Column, Column> locals) {
    Relation relation() {
      return lifted.relation();
    }

    /** Makes an operator read the local columns in place of the outer ones. */
    Relation localize(Relation operator) {
      return operator.mapScalars(scalar -> scalar.substitute(locals));
    }

    /**
     * Returns the relation with the local columns, in the order of the outer ones, as more fields.
     */
    Branch extend(Branch branch) {
      return new Branch(
          relation(), Lists.concatenate(branch.fields(), List.copyOf(locals.values())));
    }
  }

  private final Relation left;
  private final ColumnSet outer;
  private final Copies copies;
  // The conditions of the rows that have been joined to the values.
  private final Set<Scalar> joinedOn = new HashSet<>();
  private @Nullable CommonTable shared;

  Domain(Relation left, ColumnSet outer, Copies copies) {
    this.left = left;
    this.outer = outer;
    this.copies = copies;
  }

  /** Returns the left side, which shares its rows with the values that have been asked for. */
  Relation left() {
    return shared == null ? left : copies.read(shared, shared.definition().fields());
  }

  ColumnSet outerIn(List<Scalar> scalars) {
    return ColumnSet.readBy(scalars).intersection(outer);
  }

  ColumnSet outerIn(Relation tree) {
    return tree.outerColumns().intersection(outer);
  }

  /** Gives outer columns local ones: those that conditions equate them with, or else by a join. */
  Bound bind(Lifted lifted, ColumnSet needed) {
    Map<Column, Column> locals = new LinkedHashMap<>();
    for (Scalar condition : lifted.conditions()) {
      Comparison key = asKey(condition);
      // Equal values of other types can differ: 0 = -0, and a smallint overflows before a bigint.
      if (key != null
          && key.left() instanceof Column local
          && key.right() instanceof Column column
          && local.type().equals(column.type())
          && local.type().equalMeansIdentical()) {
        locals.put(column, local);
      }
    }
    return locals.keySet().containsAll(needed)
        ? new Bound(lifted, locals)
        : join(lifted, needed.union(outerIn(lifted.conditions())), JoinKind.INNER);
  }

  /**
   * Binds outer columns, and leaves only rows that belong to some outer row. An expression that may
   * fail must see no others.
   */
  Bound restrict(Lifted lifted, ColumnSet needed) {
    return joinedOn.containsAll(lifted.conditions())
        ? bind(lifted, needed)
        : join(lifted, needed.union(outerIn(lifted.conditions())), JoinKind.INNER);
  }

  /**
   * Joins the distinct values of outer columns, all that the conditions read among them, to rows.
   */
  Bound join(Lifted lifted, ColumnSet columns, JoinKind kind) {
    if (shared == null) {
      shared =
          new CommonTable(
              "outer", new Branch(left, List.copyOf(left.columns())), CommonTable.Sharing.BY_COST);
    }
    List<Column> all = shared.definition().fields();
    List<Column> fields = copies.of(all);
    Map<Column, Column> locals = new LinkedHashMap<>();
    int position = 0;
    for (Column column : all) {
      Column field = fields.get(position++);
      if (columns.contains(column)) {
        locals.put(column, field);
      }
    }
    Relation values =
        new Aggregate(copies.read(shared, fields), List.copyOf(locals.values()), List.of());
    Relation joined =
        ConstantRows.SINGLE.equals(lifted.relation()) && lifted.conditions().isEmpty()
            ? values
            : new Join(JoinType.of(kind), values, lifted.relation(), lifted.conditions());
    Bound bound = new Bound(new Lifted(joined, matching(locals.values(), locals.keySet())), locals);
    joinedOn.addAll(bound.lifted.conditions());
    return new Bound(bound.lifted.over(bound.localize(joined)), locals);
  }

  /**
   * Gives local columns to the boolean outer columns that keep equalities from being keys, as a
   * {@link Guard}'s does. They have three values at most, so joining those costs little.
   */
  Bound withFlagsOf(List<Scalar> conditions, Lifted rows) {
    ColumnSet flags = flagsIn(conditions.stream().filter(this::isKeyButForFlags).toList());
    if (flags.isEmpty()) {
      return new Bound(rows, Map.of());
    }
    Bound bound = join(new Lifted(rows.relation(), List.of()), flags, JoinKind.INNER);
    return new Bound(
        new Lifted(
            bound.relation(), Lists.concatenate(rows.conditions(), bound.lifted.conditions())),
        bound.locals);
  }

  boolean isKeyButForFlags(Scalar condition) {
    if (!(condition instanceof Comparison key && key.isKey()) || asKey(key) != null) {
      return false;
    }
    ColumnSet flags = flagsIn(List.of(key));
    return !flags.isEmpty()
        && key.operands().stream()
            .map(side -> side.columns().minus(flags))
            .allMatch(side ->
                !side.isEmpty() && (outer.containsAll(side) || side.intersection(outer).isEmpty()));
  }

  private ColumnSet flagsIn(List<Scalar> scalars) {
    return ColumnSet.of(
        outerIn(scalars).stream()
            .filter(column -> column.type().equals(DataType.BOOLEAN))
            .toList());
  }

  /** Returns the conditions that two lists of columns agree, NULLs included. */
  static List<Scalar> matching(Collection<Column> these, Collection<Column> those) {
    Iterator<Column> others = those.iterator();
    return these.stream()
        .<Scalar>map(column -> Comparison.notDistinct(column, others.next()))
        .toList();
  }

  /**
   * Brings the conditions into a form in which the rows for one outer row agree on {@link
   * #localsOf}, and no others do. An operator that keeps those apart then works for all at once.
   */
  Lifted partitioned(Lifted lifted) {
    List<Scalar> conditions = new ArrayList<>();
    List<Assignment> computed = new ArrayList<>();
    for (Scalar condition : lifted.conditions()) {
      Comparison key = asKey(condition);
      if (key == null && !outer.containsAll(condition.columns())) {
        return join(lifted, outerIn(lifted.conditions()), JoinKind.INNER).lifted;
      }
      if (key == null || key.left() instanceof Column) {
        conditions.add(condition);
      } else {
        computed.add(new Assignment(copies.newColumn("key", key.left().type()), key.left()));
        conditions.add(new Comparison(key.operator(), computed.getLast().column(), key.right()));
      }
    }
    return new Lifted(Project.adding(lifted.relation(), computed), conditions);
  }

  /** Returns the relation's own columns that the conditions read. */
  ColumnSet localsOf(Lifted lifted) {
    return ColumnSet.readBy(lifted.conditions()).minus(outer);
  }

  /** Returns a condition as an equality of something local with something outer, if it is one. */
  private @Nullable Comparison asKey(Scalar condition) {
    if (condition instanceof Comparison comparison && comparison.isKey()) {
      for (Comparison key : List.of(comparison, comparison.mirrored())) {
        ColumnSet local = key.left().columns();
        if (!local.isEmpty()
            && local.intersection(outer).isEmpty()
            && outer.containsAll(key.right().columns())) {
          return key;
        }
      }
    }
    return null;
  }
}
