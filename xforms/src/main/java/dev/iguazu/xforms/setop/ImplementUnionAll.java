package dev.iguazu.xforms.setop;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;
import java.util.List;

/** Gives the rows of one input after another. */
public final class ImplementUnionAll implements Implementation<UnionAll> {
  private static final Pattern<UnionAll> PATTERN = Pattern.of(UnionAll.class);

  @Override
  public String description() {
    return "Appends the rows of several inputs";
  }

  @Override
  public Pattern<UnionAll> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(UnionAll union) {
    List<List<Column>> inputFields = Lists.map(union.branches(), Branch::fields);
    return PhysicalExpression.unordered(
        new PhysicalOperator.Append(union.fields(), inputFields), union);
  }
}
