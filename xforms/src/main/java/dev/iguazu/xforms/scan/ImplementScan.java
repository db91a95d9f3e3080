package dev.iguazu.xforms.scan;

import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/** Reads a table, whose rows are in no known order. */
public final class ImplementScan implements Implementation<Scan> {
  private static final Pattern<Scan> PATTERN = Pattern.of(Scan.class);

  @Override
  public String description() {
    return "Reads a table from end to end";
  }

  @Override
  public Pattern<Scan> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(Scan scan) {
    PhysicalOperator read =
        new PhysicalOperator.TableScan(scan.read(), scan.alias(), scan.conditions());
    return PhysicalExpression.delivering(Ordering.ANY, new PhysicalExpression.Candidate(read));
  }
}
