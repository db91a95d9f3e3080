package dev.iguazu.xforms.scan;

import dev.iguazu.algebra.logical.Series;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/** Counts out the numbers of {@code generate_series} for each input row. */
public final class ImplementSeries implements Implementation<Series> {
  private static final Pattern<Series> PATTERN = Pattern.of(Series.class);

  @Override
  public String description() {
    return "Counts out the numbers of generate_series";
  }

  @Override
  public Pattern<Series> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(Series series) {
    return PhysicalExpression.unordered(
        new PhysicalOperator.GenerateSeries(
            series.column(), series.start(), series.stop(), series.step()),
        series);
  }
}
