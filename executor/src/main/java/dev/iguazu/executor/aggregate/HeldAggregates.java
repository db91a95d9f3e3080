package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.function.Texts;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.sort.SampleSort;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Computes the aggregates whose rows are held: STRING_AGG, and any other with DISTINCT. */
final class HeldAggregates {
  private HeldAggregates() {}

  /** Joins each group's texts, each but the first after its separator. */
  static void concatenate(HeldRows held, AggregateCall call, int groupCount, Vector result) {
    Rows sortable = held.rows();
    Ordering ordering = call.ordering();
    if (call.distinct() && ordering.isAny()) {
      // PostgreSQL finds distinct texts by sorting them, and people expect that order.
      ordering = Ordering.ascending(List.of(call.column()));
      sortable = new Rows(ordering.columns(), new Vector[] {sortable.vector(0)}, sortable.size());
    }
    Vector texts = held.rows().vector(0);
    Vector separators = held.rows().vector(1);
    result.reset(0);
    StringBuilder joined = new StringBuilder();
    for (int group = 0; group < groupCount; group++) {
      int[] rows = held.rowsOf(group).toArray();
      if (!ordering.isAny()) {
        SampleSort.sortSome(sortable, ordering, rows);
      }
      joined.setLength(0);
      for (int i = 0; i < rows.length; i++) {
        if (i > 0 && !separators.isNull(rows[i])) {
          joined.append(separators.get(rows[i]));
        }
        joined.append(texts.get(rows[i]));
        Texts.checkLength(joined.length());
      }
      result.resize(group + 1);
      result.set(group, rows.length == 0 ? null : joined.toString());
    }
  }

  /** Applies a call of one argument, without its DISTINCT, to the values that each group holds. */
  static void aggregate(HeldRows held, AggregateCall call, int groupCount, Vector result) {
    Vector values = held.rows().vector(0);
    // Any group after those asked for takes its rows to one spare group.
    int[] groupOfRow = new int[values.size()];
    Arrays.fill(groupOfRow, groupCount);
    for (int group = 0; group < groupCount; group++) {
      int owner = group;
      held.rowsOf(group).forEach(row -> groupOfRow[row] = owner);
    }
    Column value = call.column().derive("value", values.type());
    Measures measures =
        new Measures(
            List.of(), List.of(new AggregateCall(call.column(), call.kind(), List.of(value))));
    Batch batch = Batch.over(Map.of(value, values));
    batch.scan(0, values.size());
    Groups groups = Groups.withoutKeys(measures, groupCount + 1);
    if (values.size() > 0) {
      groups.add(new Expressions(measures.arguments(), batch).evaluate(), groupOfRow);
    }
    groups.results(groupCount).vector(0).read(0, groupCount, result);
  }
}
