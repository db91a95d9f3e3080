package dev.iguazu.xforms.index;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.IndexAccess;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Refiner;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the ranges of a table's indexes that a scan's conditions or an order ask for. */
final class IndexRanges {
  private final TableScan scan;
  private final Refiner refiner;

  IndexRanges(TableScan scan, Refiner refiner) {
    this.scan = scan;
    this.refiner = refiner;
  }

  /** Returns the scan of a node that reads a table with indexes from end to end, or else null. */
  static @Nullable TableScan plainScanOf(PlanNode node) {
    return node.operator() instanceof TableScan scan
            && scan.access() == null
            && !scan.table().indexedColumns().isEmpty()
        ? scan
        : null;
  }

  /** Returns, for each index, the range that some conditions leave. */
  List<IndexAccess.Range> within(List<Scalar> conditions) {
    List<IndexAccess.Range> ranges = new ArrayList<>();
    for (List<String> names : scan.table().indexedColumns()) {
      List<Column> index = scan.read().leading(names);
      if (!index.isEmpty()) {
        ranges.add(new IndexAccess.Range(index, boundsOn(index, conditions), Ordering.ANY));
      }
    }
    return ranges;
  }

  private static List<Comparison> boundsOn(List<Column> index, List<Scalar> conditions) {
    List<Comparison> bounds = new ArrayList<>();
    for (Column column : index) {
      for (Scalar condition : conditions) {
        Comparison bound = asBound(condition);
        if (bound != null
            && bound.left().equals(column)
            && bound.operator() != Comparison.Operator.NOT_EQUAL) {
          bounds.add(bound);
        }
      }
      if (!isFixed(column, bounds)) {
        break;
      }
    }
    return bounds;
  }

  /** A parameter may be NULL, which must then leave no row. */
  private static @Nullable Comparison asBound(Scalar condition) {
    if (condition instanceof Comparison test
        && test.operator() != Comparison.Operator.NOT_DISTINCT
        && Lists.any(test.operands(), Parameter.class::isInstance)) {
      Comparison turned = test.left() instanceof Parameter ? test.mirrored() : test;
      return turned.left() instanceof Column ? turned : null;
    }
    Comparison bound = Comparison.ofColumnAndConstant(condition);
    return bound != null && ((Literal) bound.right()).value() != null ? bound : null;
  }

  private static boolean isFixed(Column column, List<Comparison> bounds) {
    return Lists.any(bounds, bound -> bound.isKey() && bound.left().equals(column));
  }

  /** Returns the ranges that give the scan's rows in an order. */
  List<IndexAccess.Range> inOrder(Ordering ordering) {
    return within(scan.conditions()).stream()
        .filter(range -> delivers(range, ordering))
        .map(range -> new IndexAccess.Range(range.index(), range.bounds(), ordering))
        .toList();
  }

  /** Read backwards, an index has its NULLs first. Columns that are fixed are in any order. */
  private boolean delivers(IndexAccess.Range range, Ordering ordering) {
    List<Column> varying =
        range.index().stream().dropWhile(column -> isFixed(column, range.bounds())).toList();
    List<SortKey> keys = ordering.keys();
    return !keys.isEmpty()
        && keys.size() <= varying.size()
        && varying.subList(0, keys.size()).equals(ordering.columns())
        && Lists.all(
            keys,
            key ->
                key.descending() == keys.getFirst().descending()
                    && (key.nullsFirst() == key.descending()
                        || !scan.read().definitionOf(key.column()).nullable()));
  }

  /** Estimates the rows of the table that pass some conditions. */
  double rowsOf(List<? extends Scalar> conditions) {
    return conditions.isEmpty()
        ? refiner.estimator().rowsOf(scan.table())
        : refiner.estimator().rowsOf(scan.read(), List.copyOf(conditions));
  }

  /**
   * Returns the cheapest plan that reads a scan's first rows in an order, or null if no index has
   * it.
   */
  @Nullable PlanNode leading(Rule rule, PlanNode node, Ordering ordering, long offset, long count) {
    PlanNode best = null;
    double wanted = Math.min(node.rows(), (double) offset + (double) count);
    for (IndexAccess.Range range : inOrder(ordering)) {
      double fetched = rowsOf(range.bounds()) * wanted / node.rows();
      PlanNode read =
          refiner.node(rule, scan.through(range), List.of(), node.columns(), fetched, wanted);
      PlanNode plan =
          refiner.node(
              rule,
              new Slice(offset, count),
              List.of(read),
              node.columns(),
              wanted,
              Math.max(1, wanted - offset));
      best = Refiner.cheaper(plan, best);
    }
    return best;
  }
}
