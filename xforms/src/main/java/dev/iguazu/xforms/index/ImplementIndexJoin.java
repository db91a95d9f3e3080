package dev.iguazu.xforms.index;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.IndexJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks rows up in an index of one input's table, in place of hashing either input (index
 * nested-loop join). The table's side must not be preserved, as its other rows are never seen.
 */
public final class ImplementIndexJoin implements Refinement {
  private static final Set<JoinKind> KINDS =
      EnumSet.of(JoinKind.INNER, JoinKind.LEFT, JoinKind.SEMI, JoinKind.ANTI);

  @Override
  public String description() {
    return "Joins by looking each row up in an index of the other input's table";
  }

  @Override
  public boolean changesJoins() {
    return true;
  }

  /** Whether a node is the table of an index join, which is not scanned. */
  static boolean looksUp(@Nullable PlanNode consumer, PlanNode node) {
    return consumer != null
        && consumer.operator() instanceof IndexJoin
        && Lists.same(consumer.right(), node);
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    if (!(node.operator() instanceof HashJoin join)) {
      return node;
    }
    PlanNode best = Refiner.cheaper(node, lookUp(node, join, false, refiner));
    return Refiner.cheaper(best, lookUp(node, join, true, refiner));
  }

  private @Nullable PlanNode lookUp(
      PlanNode node, HashJoin join, boolean isSwapped, Refiner refiner) {
    JoinKind kind = isSwapped ? join.type().kind().mirrored() : join.type().kind();
    PlanNode outer = isSwapped ? node.right() : node.input();
    PlanNode inner = isSwapped ? node.input() : node.right();
    TableScan scan = IndexRanges.plainScanOf(inner);
    if (kind == null || !KINDS.contains(kind) || scan == null) {
      return null;
    }
    List<Comparison> all = isSwapped ? Lists.map(join.keys(), Comparison::mirrored) : join.keys();
    List<Comparison> keys = IndexLookup.servedKeys(scan, all);
    if (keys.isEmpty()) {
      return null;
    }
    List<Scalar> others = Lists.concatenate(all, join.conditions());
    others.removeAll(keys);
    List<Column> columns = Lists.map(keys, key -> (Column) key.right());
    double found = outer.rows() * IndexLookup.rowsFound(scan, columns, refiner.estimator());
    // Rows that would all have been held anyway cost no more to fetch from the table.
    double fetching =
        !isSwapped && scan.conditions().isEmpty()
            ? 0
            : IndexLookup.fetching(scan, columns, found, refiner.model());
    PlanNode table = Refiner.priced(this, scan, List.of(), inner.columns(), inner.rows(), fetching);
    IndexJoin lookups = new IndexJoin(JoinType.of(kind), keys, others);
    return Refiner.priced(
            this,
            lookups,
            List.of(outer, table),
            node.columns(),
            node.rows(),
            refiner.model().other(lookups, outer.rows(), found))
        .after(node.madeBy());
  }
}
