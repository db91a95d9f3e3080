package dev.iguazu.xforms.index;

import dev.iguazu.algebra.physical.IndexAccess;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.StreamAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups without hashing, where an index has equal keys side by side.
 *
 * <pre>HashAggregate(k, Scan)  =>  StreamAggregate(k, IndexScan in order of k)</pre>
 *
 * It pays most if the table is stored in that order, so that the scan costs what it did.
 */
public final class GroupAlongIndex implements Refinement {
  @Override
  public String description() {
    return "Groups a table's rows in the order of an index";
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    TableScan scan =
        node.operator() instanceof HashAggregate ? IndexRanges.plainScanOf(node.input()) : null;
    if (scan == null) {
      return node;
    }
    HashAggregate groups = (HashAggregate) node.operator();
    IndexRanges ranges = new IndexRanges(scan, refiner);
    PlanNode input = node.input();
    PlanNode best = node;
    for (IndexAccess.Range range : ranges.within(scan.conditions())) {
      List<Column> leading =
          range.index().subList(0, Math.min(groups.keys().size(), range.index().size()));
      if (!leading.isEmpty() && leading.containsAll(groups.keys())) {
        TableScan ordered =
            scan.through(
                new IndexAccess.Range(range.index(), range.bounds(), Ordering.ascending(leading)));
        double cost =
            refiner.estimator().isStoredInOrder(scan.read(), leading.getFirst())
                ? input.cost()
                : refiner.model().other(ordered, ranges.rowsOf(range.bounds()), input.rows());
        PlanNode read =
            Refiner.priced(this, ordered, List.of(), input.columns(), input.rows(), cost);
        best =
            Refiner.cheaper(
                best,
                refiner.node(
                    this,
                    new StreamAggregate(groups.keys(), groups.calls()),
                    List.of(read),
                    node.columns(),
                    input.rows(),
                    node.rows()));
      }
    }
    return best;
  }
}
