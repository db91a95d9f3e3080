package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.physical.PhysicalOperator.IndexJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.costing.Estimator;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.index.IndexLookup;
import dev.iguazu.xforms.join.ImplementLookupJoin;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The indexes by which the tables of a join graph can be reached, in place of being scanned. */
final class Lookups {
  /**
   * The leading columns of an index.
   *
   * @param partners for each column, the relations that have one that is equal to it
   * @param price of one lookup, with the rows that it finds
   */
  private record Path(List<RelationSet> partners, double price) {}

  /** Prices are taken for so many lookups, as a model may charge something for the first. */
  private static final double PROBES = 1e6;

  final RuleSet.Numbered<ImplementLookupJoin> rule;
  private final List<List<Path>> paths = new ArrayList<>();

  private Lookups(RuleSet.Numbered<ImplementLookupJoin> rule) {
    this.rule = rule;
  }

  /** Returns null if the rule is disabled, or no index is on a key of the graph. */
  static @Nullable Lookups of(JoinSpace space, Estimator estimator) {
    Lookups lookups = space.rules().find(ImplementLookupJoin.class).map(Lookups::new).orElse(null);
    if (lookups == null) {
      return null;
    }
    for (int relation = 0; relation < space.size(); relation++) {
      lookups.paths.add(
          space.input(relation).operator() instanceof TableScan scan
              ? lookups.pathsTo(
                  scan, space.topology().equivalencesOf(relation), space.methods().model, estimator)
              : List.of());
    }
    return Lists.all(lookups.paths, List::isEmpty) ? null : lookups;
  }

  private List<Path> pathsTo(
      TableScan scan,
      List<JoinTopology.Equivalence> equivalences,
      CostModel model,
      Estimator estimator) {
    List<Path> found = new ArrayList<>();
    for (List<String> index : scan.table().indexedColumns()) {
      List<Column> leading = scan.read().leading(index);
      List<RelationSet> partners = new ArrayList<>();
      for (int length = 1; length <= leading.size() && partners.size() == length - 1; length++) {
        List<Column> columns = leading.subList(0, length);
        for (JoinTopology.Equivalence equivalence : equivalences) {
          if (equivalence.columns().contains(columns.getLast())) {
            partners.add(equivalence.relations());
            double rows = PROBES * IndexLookup.rowsFound(scan, columns, estimator);
            double price =
                rule.rule().cost(model, PROBES, rows, rows)
                    + IndexLookup.fetching(scan, columns, rows, model);
            found.add(new Path(List.copyOf(partners), price / PROBES));
          }
        }
      }
    }
    return found;
  }

  /** Prices looking some rows up in a relation. It is infinite if no index serves their keys. */
  double price(RelationSet outer, double outerRows, int relation) {
    double least = Double.POSITIVE_INFINITY;
    for (Path path : paths.get(relation)) {
      if (path.price < least && Lists.all(path.partners, outer::intersects)) {
        least = path.price;
      }
    }
    return least * outerRows;
  }

  /** Leaves a chosen join only the keys that the index serves, and charges it for its table. */
  static PlanNode finish(PlanNode node) {
    IndexJoin join = (IndexJoin) node.operator();
    PlanNode table = node.right();
    List<Comparison> served = IndexLookup.servedKeys((TableScan) table.operator(), join.keys());
    List<Scalar> others = Lists.concatenate(join.keys(), join.conditions());
    others.removeAll(served);
    return new PlanNode(
        new IndexJoin(join.type(), served, others),
        List.of(
            node.input(),
            new PlanNode(
                table.operator(), List.of(), table.columns(), table.rows(), 0, table.madeBy())),
        node.columns(),
        node.rows(),
        node.cost(),
        node.madeBy());
  }
}
