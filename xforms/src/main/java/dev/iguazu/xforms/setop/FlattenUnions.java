package dev.iguazu.xforms.setop;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Makes one union of nested ones.
 *
 * <pre>
 * UnionAll(UnionAll(a, b), c)                      =>  UnionAll(a, b, c)
 * Distinct(UnionAll(Distinct(UnionAll(a, b)), c))  =>  Distinct(UnionAll(a, b, c))
 * </pre>
 *
 * The outer DISTINCT drops whatever the inner one would. {@code (a UNION b) UNION ALL c} has no
 * outer one, and keeps its shape.
 */
public final class FlattenUnions implements Rewrite<Relation> {
  @Override
  public String description() {
    return "Makes one union of nested ones";
  }

  @Override
  public Pattern<Relation> pattern() {
    return Pattern.ANY;
  }

  @Override
  public Relation transform(Relation operator) {
    if (operator instanceof UnionAll union) {
      return flatten(union, false);
    }
    return distinctUnion(operator) instanceof UnionAll union
        ? operator.mapInputs(unused -> flatten(union, true))
        : operator;
  }

  private static UnionAll flatten(UnionAll union, boolean distinct) {
    List<Branch> flat = new ArrayList<>();
    boolean changed = false;
    Deque<Branch> unvisited = new ArrayDeque<>(union.branches());
    while (!unvisited.isEmpty()) {
      Branch branch = unvisited.pop();
      Relation rows = distinct ? distinctUnion(branch.relation()) : branch.relation();
      if (rows instanceof UnionAll nested) {
        changed = true;
        for (Branch inner : nested.branches().reversed()) {
          unvisited.push(new Branch(inner.relation(), nested.inBranch(inner, branch.fields())));
        }
      } else {
        flat.add(branch);
      }
    }
    return changed ? new UnionAll(flat, union.fields()) : union;
  }

  /** Returns the union whose duplicates an operator removes, or else the operator. */
  private static Relation distinctUnion(Relation operator) {
    return operator instanceof Aggregate(UnionAll union, List<Column> keys, var calls)
            && calls.isEmpty()
            && !keys.isEmpty()
        ? union
        : operator;
  }
}
