package dev.iguazu.xforms.reduce;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.Channels;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets scans exchange filters on their join keys, forward and back, before they are joined.
 *
 * <pre>Join(a.k = b.k, a, b)  =>  Join(a.k = b.k, a reduced on k, b reduced on k)</pre>
 *
 * {@link Channels} says where that is sound. Estimates know too little of which filters will drop
 * rows, so all scans take part if the joins have enough rows to save, and the executor keeps the
 * filters that it finds to work. The plan's estimates and cost stay those without them.
 */
public final class TransferPredicates implements Refinement {
  /** Choosing the order of the filters takes time in the cube of the scans. */
  private static final int MOST_SCANS = 128;

  @Override
  public String description() {
    return "Passes filters on join keys between scans, forward and back";
  }

  @Override
  public PlanNode refine(PlanNode plan, @Nullable PlanNode consumer, Refiner refiner) {
    List<PlanNode> nodes = consumer == null ? plan.nodes() : List.of();
    if (!Lists.any(nodes, node -> node.inputs().size() > 1)) {
      return plan;
    }
    Channels channels = new Channels(nodes);
    IdentityHashMap<PlanNode, TableScan> reduced = new IdentityHashMap<>();
    CostModel model = refiner.model();
    double gain = 0;
    for (PlanNode node : nodes) {
      if (node.operator() instanceof TableScan scan) {
        List<Column> keys = Lists.map(channels.portsOf(node), Channels.Port::column);
        if (!keys.isEmpty()) {
          TableScan marked = scan.withReduction(keys);
          reduced.put(node, marked);
          double rows = node.rows();
          double joining = model.hashJoin(rows, 1, 1) - model.hashJoin(0, 1, 1);
          gain += joining - (model.other(marked, rows, rows) - model.other(scan, rows, rows));
        }
      }
    }
    return gain > 0 && reduced.size() <= MOST_SCANS ? marked(plan, reduced) : plan;
  }

  private PlanNode marked(PlanNode node, IdentityHashMap<PlanNode, TableScan> scans) {
    TableScan scan = scans.get(node);
    return new PlanNode(
        scan == null ? node.operator() : scan,
        Lists.map(node.inputs(), input -> marked(input, scans)),
        node.columns(),
        node.rows(),
        node.cost(),
        scan == null ? node.madeBy() : Lists.concatenate(node.madeBy(), List.of(name())));
  }
}
