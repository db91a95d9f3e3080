package dev.iguazu.costing;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.AttachedRelation;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.join.JoinTopology.Condition;
import dev.iguazu.algebra.join.JoinTopology.Equivalence;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.costing.model.RowEstimator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Analyses a join graph into factors, whose product estimates the join of any set of its relations.
 */
public final class JoinEstimator {
  private final JoinTopology topology;
  private final List<Estimate> inputs;
  private final GivenJoinRows givenRows;
  private final @Nullable AttachmentEstimate[] attachments;
  private final JoinPart[] parts;
  private final JoinFactor[] factors;

  JoinEstimator(
      JoinGraph graph,
      List<Estimate> inputs,
      Cardinalities cardinalities,
      @Nullable RowEstimator users,
      List<JoinFactor> hinted) {
    this.topology = new JoinTopology(graph);
    this.inputs = inputs;
    Map<RelationSet, Double> counts = new HashMap<>(cardinalities.forInputs(inputs));
    // A hint has started from the given count, and overrides it.
    hinted.forEach(factor -> counts.remove(RelationSet.of(factor.relations())));
    this.givenRows = new GivenJoinRows(graph, counts, users);
    this.attachments = new AttachmentEstimate[inputs.size()];
    for (AttachedRelation attached : topology.attached()) {
      attachments[attached.relation()] =
          AttachmentEstimate.of(attached, rowsOf(0), rowsOf(attached.relation()), this::estimateOf);
    }
    Analysis analysis = new Analysis();
    topology.equivalences().forEach(analysis::addEquivalence);
    topology.conditions().forEach(analysis::addCondition);
    Map<List<Equivalence>, Double> compositeKeys = compositeKeys();
    compositeKeys.forEach(analysis::addCompositeKey);
    analysis.addCycles(compositeKeys.keySet());
    analysis.found.addAll(hinted);
    this.factors = analysis.found.toArray(new JoinFactor[0]);
    this.parts = analysis.parts();
  }

  public JoinTopology topology() {
    return topology;
  }

  public RunningJoin newRunningJoin() {
    return new RunningJoin(this, factors);
  }

  public SubsetWalk newSubsetWalk() {
    return new SubsetWalk(this, factors);
  }

  public JoinPart partOf(int relation) {
    return parts[relation];
  }

  /**
   * Returns the rows of a {@link JoinPart}. The graph's conditions do not apply to attached
   * relations alone, of which the first is whole.
   */
  double rows(long product, long fanOut, int first, boolean isAnchored) {
    return isAnchored
        ? Logarithms.power(product)
        : rowsOf(first) * Logarithms.power(fanOut - parts[first].fanOut);
  }

  private double rowsOf(int relation) {
    return inputs.get(relation).rows();
  }

  boolean hasGivenRows() {
    return !givenRows.isEmpty();
  }

  double givenRowsOr(RelationSet set, double estimate) {
    return hasGivenRows() ? givenRows.rowsOr(set, estimate) : estimate;
  }

  double givenRowsOr(long bits, double estimate) {
    return hasGivenRows() && bits > 0 ? givenRowsOr(RelationSet.ofBits(bits), estimate) : estimate;
  }

  /** Estimates the whole graph, with the given columns. */
  Estimate estimate(ColumnSet output) {
    Map<Column, ColumnEstimate> columns = HashMap.newHashMap(output.size());
    output.forEach(column -> columns.put(column, estimateOf(column).asKey(null)));
    for (Equivalence equivalence : topology.equivalences()) {
      double fewest = Double.POSITIVE_INFINITY;
      for (Column column : equivalence.columns()) {
        fewest = Math.min(fewest, estimateOf(column).distinct());
      }
      for (Column column : equivalence.columns()) {
        ColumnEstimate whole = columns.get(column);
        if (whole != null) {
          columns.put(column, whole.restrictedTo(fewest));
        }
      }
    }
    List<String> aliases = new ArrayList<>();
    inputs.forEach(input -> aliases.addAll(input.aliases()));
    return new Estimate(newRunningJoin().rowsOf(topology.relations()), columns, List.of(), aliases);
  }

  /** Finds the lists of equivalences that cover a composite key, with its number of values. */
  private Map<List<Equivalence>, Double> compositeKeys() {
    Map<List<Equivalence>, Double> covered = new LinkedHashMap<>();
    for (int relation = 0; relation < inputs.size(); relation++) {
      for (Estimate.CompositeKey key : inputs.get(relation).keys()) {
        List<Equivalence> covering = new ArrayList<>();
        for (Equivalence equivalence : topology.equivalencesOf(relation)) {
          if (!Collections.disjoint(equivalence.columns(), key.columns())) {
            covering.add(equivalence);
          }
        }
        if (covering.size() == key.columns().size() && holdersOf(covering).size() > 1) {
          covered.merge(covering, key.combinations(), Math::max);
        }
      }
    }
    return covered;
  }

  private static RelationSet holdersOf(List<Equivalence> keyParts) {
    RelationSet holders = keyParts.getFirst().relations();
    for (Equivalence part : keyParts) {
      holders = holders.intersection(part.relations());
    }
    return holders;
  }

  private ColumnEstimate estimateOf(Column column) {
    int relation = topology.relationOf(column);
    ColumnEstimate known = inputs.get(relation).columns().get(column);
    // A mark is the one column that no input has.
    ColumnEstimate own = known != null ? known : ColumnEstimate.ofDistinct(2);
    AttachmentEstimate attachment = attachments[relation];
    return attachment == null ? own : attachment.padded(own);
  }

  /** Collects the factors, and each relation's place in them. */
  private final class Analysis {

    private final List<JoinFactor> found = new ArrayList<>();
    private final long[] ownShares = new long[inputs.size()];

    void addEquivalence(Equivalence equivalence) {
      List<EqualityFactors.Member> members = new ArrayList<>(equivalence.columns().size());
      equivalence
          .columns()
          .forEach(column ->
              members.add(
                  new EqualityFactors.Member(
                      topology.relationOf(column),
                      estimateOf(column),
                      rowsOf(topology.relationOf(column)))));
      found.add(EqualityFactors.of(members));
    }

    /**
     * Follows the equivalences, whose factors come first. A composite key has its own correction,
     * so only its first part counts.
     */
    void addCycles(Set<List<Equivalence>> compositeKeys) {
      int edges = 0;
      for (Equivalence equivalence : topology.equivalences()) {
        edges += equivalence.columns().size() - 1;
      }
      if (edges < 2 || (edges < topology.inner().size() && topology.conditions().isEmpty())) {
        return;
      }
      List<ClosedCycles.Link> links = new ArrayList<>();
      for (int i = 0; i < topology.equivalences().size(); i++) {
        Equivalence equivalence = topology.equivalences().get(i);
        if (!Lists.any(compositeKeys, key -> key.indexOf(equivalence) > 0)) {
          double most = 1;
          for (Column column : equivalence.columns()) {
            most = Math.max(most, estimateOf(column).distinct());
          }
          links.add(
              new ClosedCycles.Link(
                  equivalence.relations(),
                  most,
                  found.get(i).whole() / (equivalence.columns().size() - 1)));
        }
      }
      found.addAll(ClosedCycles.correctionsFor(links, inputs));
    }

    void addCondition(Condition condition) {
      long share =
          Logarithms.of(
              new Selectivity(JoinEstimator.this::estimateOf).assume(List.of(condition.scalar())));
      RelationSet relations = condition.relations();
      if (relations.size() == 1) {
        ownShares[relations.first()] += share;
      } else {
        found.add(new JoinFactor.Share(relations.toArray(), share));
      }
    }

    /**
     * Corrects for the parts of a key having been taken as independent, once for each extra holder.
     */
    void addCompositeKey(List<Equivalence> keyParts, double combinations) {
      double ifIndependent = 1;
      RelationSet holders = holdersOf(keyParts);
      for (Equivalence part : keyParts) {
        double most = 1;
        for (Column column : part.columns()) {
          if (holders.contains(topology.relationOf(column))) {
            most = Math.max(most, estimateOf(column).distinct());
          }
        }
        ifIndependent = Math.min(ifIndependent * most, Estimator.MOST_ROWS);
      }
      long[] corrections = new long[holders.size()];
      Arrays.fill(corrections, Logarithms.of(Math.max(1, ifIndependent / combinations)));
      found.add(new JoinFactor.Equality(holders.toArray(), corrections, new long[holders.size()]));
    }

    JoinPart[] parts() {
      int[] lengths = new int[inputs.size()];
      for (JoinFactor factor : found) {
        for (int relation : factor.relations()) {
          lengths[relation] += 3;
        }
      }
      JoinPart[] all = new JoinPart[lengths.length];
      for (int relation = 0; relation < all.length; relation++) {
        AttachmentEstimate attachment = attachments[relation];
        long fanOut = Logarithms.of(attachment == null ? rowsOf(relation) : attachment.fanOut());
        long bit = relation < Long.SIZE - 1 ? 1L << relation : Long.MIN_VALUE;
        all[relation] =
            new JoinPart(
                fanOut + ownShares[relation],
                fanOut,
                relation,
                attachment == null,
                bit,
                new int[lengths[relation]]);
      }
      for (int factor = 0; factor < found.size(); factor++) {
        int[] relations = found.get(factor).relations();
        for (int rank = 0; rank < relations.length; rank++) {
          int[] open = all[relations[rank]].open;
          lengths[relations[rank]] -= 3;
          int place = lengths[relations[rank]];
          open[place] = factor;
          open[place + 1] = 1;
          open[place + 2] = found.get(factor).stateOfRank(rank);
        }
      }
      return all;
    }
  }
}
