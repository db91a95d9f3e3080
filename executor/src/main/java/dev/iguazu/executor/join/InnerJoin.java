package dev.iguazu.executor.join;

import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs a join's right input, and extends the left one's pipeline, whose order it keeps. */
public final class InnerJoin {
  private final List<Comparison> keys;
  private final List<Scalar> conditions;
  private final Workers workers;
  private final Rows right;
  private final Vector[] rightKeys;

  /** Runs the right input. A nested-loop join is one without keys. */
  public InnerJoin(
      List<Comparison> keys,
      List<Scalar> conditions,
      Pipeline rightInput,
      ColumnSet rightColumns,
      Workers workers) {
    this.keys = keys;
    this.conditions = conditions;
    this.workers = workers;
    List<Scalar> rightSides = keys.stream().map(Comparison::right).toList();
    Set<Scalar> kept = new LinkedHashSet<>(rightColumns);
    kept.addAll(rightSides);
    this.right = Collector.collect(rightInput, List.copyOf(kept), workers);
    this.rightKeys = right.vectors(rightSides);
  }

  public Pipeline byHashing(Pipeline left) {
    HashIndex index = new HashIndex(rightKeys, right.size(), workers);
    List<Scalar> tests = new ArrayList<>(index.isExact() ? List.of() : keys);
    tests.addAll(conditions);
    return probe(left, index, tests);
  }

  /** Joins inputs that both ascend on the keys, as any do if there are none. */
  public Pipeline byMerging(Pipeline left) {
    return probe(left, new SortedIndex(rightKeys, right.size()), conditions);
  }

  private Pipeline probe(Pipeline left, JoinIndex index, List<Scalar> tests) {
    if (index.rows().length == 0) {
      return new Pipeline(Source.ofRowCount(0));
    }
    List<Scalar> leftKeys = keys.stream().map(Comparison::left).toList();
    Map<Scalar, Vector> columns = right.byColumn();
    int batchRows = workers.granularity().batchRows();
    return left.then(batch -> new JoinStage(batch, leftKeys, columns, index, tests, batchRows));
  }
}
