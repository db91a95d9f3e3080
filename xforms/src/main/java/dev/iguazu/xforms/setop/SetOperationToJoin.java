package dev.iguazu.xforms.setop;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.SetOperation;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns INTERSECT into a semi join, and EXCEPT into an anti join.
 *
 * <pre>
 * Intersect(l, r)     =>  SemiJoin(l NOT DISTINCT FROM r, Distinct(l), r)
 * IntersectAll(l, r)  =>  SemiJoin(l NOT DISTINCT FROM r AND l.n = r.n, Number(l), Number(r))
 * </pre>
 *
 * With ALL, each side numbers the copies of a row from 1. Of m copies on the left and n on the
 * right, the least of m and n then find a match, and the other m - n do not. Plain equality would
 * lose the row of {@code SELECT NULL INTERSECT SELECT NULL}.
 */
public final class SetOperationToJoin implements Rewrite<SetOperation> {
  private static final Pattern<SetOperation> PATTERN = Pattern.of(SetOperation.class);

  @Override
  public String description() {
    return "Turns INTERSECT into a semi join, and EXCEPT into an anti join";
  }

  @Override
  public Pattern<SetOperation> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(SetOperation set) {
    Branch left = set.left();
    Branch right = set.right();
    JoinType type =
        JoinType.of(set.kind() == SetOperation.Kind.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI);
    List<Scalar> conditions = new ArrayList<>();
    for (int i = 0; i < left.fields().size(); i++) {
      conditions.add(Comparison.notDistinct(left.fields().get(i), right.fields().get(i)));
    }
    if (!set.all()) {
      Relation distinct = new Aggregate(left.relation(), keys(left), List.of());
      return new Join(type, distinct, right.relation(), conditions);
    }
    // The left fields are also those of any operation nested on the left, so they name nothing.
    Column source = right.fields().getFirst();
    Column leftCopy = source.derive("left copy", DataType.BIGINT);
    Column rightCopy = source.derive("right copy", DataType.BIGINT);
    conditions.add(Comparison.equal(leftCopy, rightCopy));
    return new Join(type, numbered(left, leftCopy), numbered(right, rightCopy), conditions);
  }

  private static Relation numbered(Branch side, Column copy) {
    return new Window(
        side.relation(), keys(side), Ordering.ANY, List.of(WindowCall.rowNumber(copy)));
  }

  private static List<Column> keys(Branch side) {
    return side.fields().stream().distinct().toList();
  }
}
