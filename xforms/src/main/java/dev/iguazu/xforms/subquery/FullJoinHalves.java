package dev.iguazu.xforms.subquery;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.xforms.Copies;
import dev.iguazu.xforms.cte.InlineCommonTable;
import dev.iguazu.xforms.derive.Repeatability;
import java.util.List;

/**
 * Splits a full join whose condition has a subquery that reads both sides. Such a subquery belongs
 * below neither input, and only a one-sided join can become lateral.
 *
 * <pre>FullJoin(p, l, r)  =>  UnionAll(LeftJoin(p, l, r), Pad(AntiJoin(p, r, l)))</pre>
 */
final class FullJoinHalves {
  private FullJoinHalves() {}

  static Relation of(Join join, Copies copies) {
    if (!new InlineCommonTable().promise(join, 2)) {
      throw new PlanningException(
          "a subquery that reads both sides of a FULL JOIN is not supported"
              + " where the join is very large");
    }
    Relation left = readTwice(join.left(), copies);
    Relation right = readTwice(join.right(), copies);
    List<Column> fields = List.copyOf(join.columns());
    Join withLeftRow = new Join(JoinType.of(JoinKind.LEFT), left, right, join.conditions());
    Join unmatched =
        new Join(
            JoinType.of(JoinKind.ANTI), /* left= */ right, /* right= */ left, join.conditions());
    return new UnionAll(
        List.of(paddedCopy(withLeftRow, fields, copies), paddedCopy(unmatched, fields, copies)),
        fields);
  }

  private static Branch paddedCopy(Relation rows, List<Column> fields, Copies copies) {
    ColumnSet present = rows.columns();
    List<Assignment> values =
        Lists.map(
            fields,
            field ->
                new Assignment(
                    copies.of(field),
                    present.contains(field) ? field : new Literal(null, field.type())));
    Branch padded = new Branch(new Project(rows, values), Lists.map(values, Assignment::column));
    List<Column> copied = copies.of(fields);
    return new Branch(copies.inline(padded, copied), copied);
  }

  private static Relation readTwice(Relation input, Copies copies) {
    return Repeatability.holds(input) ? input : copies.kept(input);
  }
}
