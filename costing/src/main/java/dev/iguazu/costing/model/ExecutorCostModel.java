package dev.iguazu.costing.model;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateStage;
import dev.iguazu.algebra.physical.PhysicalOperator.Append;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.CustomOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.GenerateSeries;
import dev.iguazu.algebra.physical.PhysicalOperator.GroupJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.IndexJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.algebra.physical.PhysicalOperator.ListRows;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.MergeJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.NestedLoopJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.ReadBuffer;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.StreamAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.costing.UserFigures;
import java.util.List;

/**
 * Prices operators by the rows they touch, in about nanoseconds on the two cores that it was
 * calibrated on.
 */
final class ExecutorCostModel implements CostModel {
  private static final double EVALUATE = 1;
  private static final double PROBE = 4;
  private static final double EMIT = 4;
  private static final double STORE = 20;
  private static final double COMPARE = 3;
  private static final double SORT_STEP = 2;
  private static final double DISTINCT = 100;
  private static final double COMPARE_TEXT = 2;
  private static final double CACHE_MISS = 24;
  private static final double ROWS_IN_CACHE = 1e6;
  private static final double SEEK = 500;
  private static final double TRIE = 40;
  private static final double PARTITION = 15;

  /** What a scan spends on making and sampling filters, however few its rows. */
  private static final double REDUCTION = 5_000;

  @Override
  public double hashJoin(double probeRows, double buildRows, double rows) {
    double misses = (probeRows + buildRows) * missCost(buildRows);
    return probeRows * PROBE + buildRows * STORE + misses + rows * EMIT;
  }

  @Override
  public double mergeJoin(double leftRows, double rightRows, double rows) {
    return (leftRows + rightRows) * (PROBE + COMPARE) + rows * EMIT;
  }

  // Never cheaper than hashing a small input: an estimate of one row is too often wrong to bet on.
  @Override
  public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
    return outerRows * PROBE + innerRows * STORE + outerRows * innerRows * COMPARE + rows * EMIT;
  }

  @Override
  public double sort(double rows) {
    return rows * (STORE + SORT_STEP * log2(rows));
  }

  @Override
  public double other(PhysicalOperator operator, double inputRows, double rows) {
    return switch (operator) {
      case TableScan scan -> scan(scan, inputRows);
      case IndexJoin join ->
          inputRows * PROBE + rows * (EMIT + EVALUATE * join.conditions().size());
      case MultiwayJoin join -> inputRows * TRIE + rows * (PROBE + EMIT);
      case GroupJoin join ->
          inputRows * (EVALUATE + callCost(join.calls(), inputRows)) + rows * STORE;
      case Select select -> inputRows * EVALUATE * select.conditions().size();
      case Compute compute ->
          rows * EVALUATE * compute.assignments().stream().filter(a -> !a.isPassing()).count();
      case HashAggregate aggregate ->
          inputRows
                  * (PROBE * Math.max(1, aggregate.keys().size())
                      + missCost(rows)
                      + callCost(aggregate.calls(), inputRows))
              + rows * STORE;
      case AggregateStage stage ->
          other(new HashAggregate(stage.keys(), stage.calls()), inputRows, rows);
      case Exchange exchange -> rows * STORE;
      case StreamAggregate aggregate ->
          inputRows
                  * (EVALUATE * aggregate.keys().size()
                      + textOrderCost(aggregate.keys(), inputRows)
                      + callCost(aggregate.calls(), inputRows))
              + rows * EMIT;
      case TopN top -> inputRows * COMPARE + sort(Math.min(inputRows, top.offset() + rows));
      case Slice slice -> rows * EVALUATE;
      case CustomOperator custom ->
          UserFigures.checked(
              () -> "operator " + custom.algorithm().name(),
              "cost",
              () -> custom.algorithm().cost(inputRows, rows));
      case ListRows one -> 0;
      case Sort sort -> throw pricedElsewhere(sort);
      case HashJoin join when join.isPartitioned() -> inputRows * PARTITION;
      case HashJoin join -> throw pricedElsewhere(join);
      case MergeJoin join -> throw pricedElsewhere(join);
      case NestedLoopJoin join -> throw pricedElsewhere(join);
      case ReadBuffer read -> rows * EVALUATE;
      case Materialize fill -> inputRows * EMIT * Math.max(1, fill.inputFields().size());
      case Append append -> 0;
      case GenerateSeries series -> rows * EVALUATE;
      case SlideWindow window -> rows * (STORE + EMIT * window.calls().size());
      case Iterate loop -> rows * STORE;
    };
  }

  @Override
  public double joinInputFloor(double rows) {
    return rows * PROBE;
  }

  @Override
  public double joinOutputFloor(double rows) {
    return rows * EMIT;
  }

  /** Takes the rows that it tests, which an index fetches from all over the table. */
  private static double scan(TableScan scan, double tested) {
    double each = EVALUATE * (1 + scan.conditions().size());
    double reading =
        scan.access() == null
            ? tested * each
            : SEEK + tested * (each + (scan.isIndexOnly() ? 0 : CACHE_MISS));
    return scan.reducedOn().isEmpty() ? reading : reading + REDUCTION + tested * EVALUATE;
  }

  /**
   * Prices the calls of an aggregate on one row. Each argument under DISTINCT has a hash table of
   * the values seen and a list of them. Every morsel or thread fills its own before they are
   * merged, so even a value that repeats is stored again and again.
   */
  private static double callCost(List<AggregateCall> calls, double inputRows) {
    long tables =
        calls.stream()
            .filter(AggregateCall::distinct)
            .map(AggregateCall::arguments)
            .distinct()
            .count();
    return EVALUATE * calls.size() + tables * (DISTINCT + missCost(inputRows));
  }

  /**
   * Text is in order only by a sort, whose price knows no keys, yet which must rank or compare it.
   */
  private static double textOrderCost(List<Column> keys, double rows) {
    return COMPARE_TEXT
        * log2(rows)
        * keys.stream().filter(key -> key.type().kind() == TypeKind.TEXT).count();
  }

  private static double missCost(double tableRows) {
    return tableRows < ROWS_IN_CACHE ? tableRows * (CACHE_MISS / ROWS_IN_CACHE) : CACHE_MISS;
  }

  /** Exact at powers of two and linear between them: several times as fast as {@link Math#log}. */
  static double log2(double rows) {
    return rows <= 1
        ? 0
        : (Double.doubleToRawLongBits(rows) - Double.doubleToRawLongBits(1)) * 0x1p-52;
  }

  private static IllegalArgumentException pricedElsewhere(PhysicalOperator operator) {
    return new IllegalArgumentException(operator + " has a method of its own");
  }
}
