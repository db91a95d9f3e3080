package dev.iguazu.xforms.index;

import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import org.jspecify.annotations.Nullable;

/**
 * Reads the first rows of an order from an index, and stops there.
 *
 * <pre>TopN(k, Scan)  =>  Slice(IndexScan in order of k)</pre>
 */
public final class LimitFromIndex implements Refinement {
  @Override
  public String description() {
    return "Reads the first rows of an order from an index";
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    TableScan scan = node.operator() instanceof TopN ? IndexRanges.plainScanOf(node.input()) : null;
    if (scan == null) {
      return node;
    }
    TopN top = (TopN) node.operator();
    PlanNode read =
        new IndexRanges(scan, refiner)
            .leading(this, node.input(), top.ordering(), top.offset(), top.count());
    return read == null
        ? node
        : Refiner.cheaper(
            node,
            new PlanNode(
                read.operator(),
                read.inputs(),
                node.columns(),
                node.rows(),
                read.cost(),
                read.madeBy()));
  }
}
