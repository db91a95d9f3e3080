package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.List;

/**
 * Filters each branch of a union.
 *
 * <pre>Filter(p, UnionAll(a, b))  =>  UnionAll(Filter(p, a), Filter(p, b))</pre>
 *
 * Each row comes from one branch with its values and types unchanged, so p says the same of it.
 */
public final class PushFilterBelowUnion implements Rewrite<Filter> {
  private static final Pattern<Filter> PATTERN =
      Pattern.of(Filter.class, Pattern.of(UnionAll.class));

  @Override
  public String description() {
    return "Tests conditions on each branch of a union";
  }

  @Override
  public Pattern<Filter> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(Filter filter) {
    UnionAll union = (UnionAll) filter.input();
    List<Relation> filtered = new ArrayList<>();
    for (Branch branch : union.branches()) {
      Scalar condition = And.of(filter.conditions()).substitute(union.sourcesIn(branch));
      filtered.add(Filter.over(branch.relation(), And.conjuncts(condition)));
    }
    return union.withInputs(filtered);
  }
}
