package dev.iguazu.xforms.index;

import dev.iguazu.algebra.physical.IndexAccess;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads only the range of an index that a scan's conditions leave, and the table not at all if the
 * index has its columns.
 */
public final class ImplementIndexScan implements Refinement {
  @Override
  public String description() {
    return "Finds a scan's rows in a range of an index";
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    TableScan scan = IndexRanges.plainScanOf(node);
    if (scan == null || scan.conditions().isEmpty() || ImplementIndexJoin.looksUp(consumer, node)) {
      return node;
    }
    IndexRanges ranges = new IndexRanges(scan, refiner);
    PlanNode best = node;
    for (IndexAccess.Range range : ranges.within(scan.conditions())) {
      if (!range.bounds().isEmpty()) {
        double fetched = Math.max(node.rows(), ranges.rowsOf(range.bounds()));
        best =
            Refiner.cheaper(
                best,
                refiner.node(
                    this, scan.through(range), List.of(), node.columns(), fetched, node.rows()));
      }
    }
    return best;
  }
}
