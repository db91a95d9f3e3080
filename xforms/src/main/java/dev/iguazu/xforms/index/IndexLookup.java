package dev.iguazu.xforms.index;

import dev.iguazu.algebra.physical.IndexAccess;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.costing.Estimator;
import dev.iguazu.costing.model.CostModel;
import java.util.ArrayList;
import java.util.List;

/** What the rules that look rows up in an index have in common. */
public final class IndexLookup {
  private IndexLookup() {}

  /** Returns the keys of a join that are on the leading columns of the index that serves most. */
  public static List<Comparison> servedKeys(TableScan scan, List<Comparison> keys) {
    List<Comparison> most = List.of();
    for (List<String> index : scan.table().indexedColumns()) {
      List<Comparison> served = keysOn(scan.read().leading(index), keys);
      most = served.size() > most.size() ? served : most;
    }
    return most;
  }

  private static List<Comparison> keysOn(List<Column> index, List<Comparison> keys) {
    List<Comparison> served = new ArrayList<>();
    for (int i = 0; i < index.size() && served.size() == i; i++) {
      for (Comparison key : keys) {
        if (served.size() == i && key.isEquality() && key.right().equals(index.get(i))) {
          served.add(key);
        }
      }
    }
    return served;
  }

  /** Estimates how many rows one lookup by some columns finds, before the scan's conditions. */
  public static double rowsFound(TableScan scan, List<Column> columns, Estimator estimator) {
    return Math.max(1, estimator.rowsOf(scan.table()) / estimator.distinctOf(scan.read(), columns));
  }

  /** Prices the fetching and testing of the rows that are found. */
  public static double fetching(
      TableScan scan, List<Column> columns, double found, CostModel model) {
    return model.other(
        scan.through(new IndexAccess.Range(columns, List.of(), Ordering.ANY)), found, found);
  }
}
