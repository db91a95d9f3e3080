package dev.iguazu.costing;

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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Analyses a join graph into factors, whose product estimates the join of any set of its relations.
 */
public final class JoinEstimator {
  private final JoinTopology topology;
  private final List<Estimate> inputs;
  private final Map<RelationSet, Double> givenRows;
  private final @Nullable AttachmentEstimate[] attachments;
  private final RunningJoin.Part[] parts;
  private final JoinFactor[] factors;

  JoinEstimator(JoinGraph graph, List<Estimate> inputs, Cardinalities cardinalities) {
    this.topology = new JoinTopology(graph);
    this.inputs = inputs;
    this.givenRows = cardinalities.forInputs(inputs);
    this.attachments = new AttachmentEstimate[inputs.size()];
    for (AttachedRelation attached : topology.attached()) {
      attachments[attached.relation()] =
          AttachmentEstimate.of(attached, rowsOf(0), rowsOf(attached.relation()), this::estimateOf);
    }
    Analysis analysis = new Analysis();
    topology.equivalences().forEach(analysis::addEquivalence);
    topology.conditions().forEach(analysis::addCondition);
    compositeKeys().forEach(analysis::addCompositeKey);
    this.factors = analysis.found.toArray(new JoinFactor[0]);
    this.parts = new RunningJoin.Part[inputs.size()];
    Arrays.setAll(parts, analysis::partOf);
  }

  public JoinTopology topology() {
    return topology;
  }

  public RunningJoin newRunningJoin() {
    return new RunningJoin(this, factors);
  }

  public RunningJoin.Part partOf(int relation) {
    return parts[relation];
  }

  double rowsOf(int relation) {
    return inputs.get(relation).rows();
  }

  boolean hasGivenRows() {
    return !givenRows.isEmpty();
  }

  double givenRowsOr(RelationSet set, double estimate) {
    return hasGivenRows() ? givenRows.getOrDefault(set, estimate) : estimate;
  }

  /** Estimates the whole graph, with the given columns. */
  Estimate estimate(ColumnSet output) {
    Map<Column, ColumnEstimate> columns = HashMap.newHashMap(output.size());
    output.forEach(column -> columns.put(column, estimateOf(column)));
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
        if (covering.size() == key.columns().size()) {
          covered.merge(covering, key.combinations(), Math::max);
        }
      }
    }
    return covered;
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
    private record Member(int relation, ColumnEstimate column) {}

    private final List<JoinFactor> found = new ArrayList<>();
    private final IntArrayList[] places = new IntArrayList[inputs.size()];
    private final double[] ownShares = new double[inputs.size()];

    Analysis() {
      Arrays.setAll(places, relation -> new IntArrayList());
      Arrays.fill(ownShares, 1);
    }

    void addEquivalence(Equivalence equivalence) {
      List<Member> members = new ArrayList<>(equivalence.columns().size());
      equivalence
          .columns()
          .forEach(
              column -> members.add(new Member(topology.relationOf(column), estimateOf(column))));
      members.sort((a, b) -> Double.compare(a.column.distinct(), b.column.distinct()));
      double[] matchShares = new double[members.size()];
      double[] notNullShares = new double[members.size()];
      for (int rank = 0; rank < members.size(); rank++) {
        matchShares[rank] = 1 / members.get(rank).column.distinct();
        notNullShares[rank] = 1 - members.get(rank).column.nullFraction();
        enrol(members.get(rank).relation, rank);
      }
      found.add(new JoinFactor.Equality(matchShares, notNullShares));
    }

    void addCondition(Condition condition) {
      double share =
          new Selectivity(JoinEstimator.this::estimateOf).assume(List.of(condition.scalar()));
      RelationSet relations = condition.relations();
      if (relations.size() == 1) {
        ownShares[relations.first()] *= share;
      } else {
        relations.forEach(relation -> enrol(relation, 0));
        found.add(new JoinFactor.Share(relations.size(), share));
      }
    }

    /**
     * Corrects for the parts of a key having been taken as independent, once for each extra holder.
     */
    void addCompositeKey(List<Equivalence> keyParts, double combinations) {
      double ifIndependent = 1;
      RelationSet holders = keyParts.getFirst().relations();
      for (Equivalence part : keyParts) {
        holders = holders.intersection(part.relations());
      }
      for (Equivalence part : keyParts) {
        double most = 1;
        for (Column column : part.columns()) {
          if (holders.contains(topology.relationOf(column))) {
            most = Math.max(most, estimateOf(column).distinct());
          }
        }
        ifIndependent = Math.min(ifIndependent * most, Estimator.MOST_ROWS);
      }
      double[] corrections = new double[holders.size()];
      double[] ones = new double[holders.size()];
      Arrays.fill(corrections, Math.max(1, ifIndependent / combinations));
      Arrays.fill(ones, 1);
      holders.forEach(relation -> enrol(relation, 0));
      found.add(new JoinFactor.Equality(corrections, ones));
    }

    /** Gives a relation a rank in the factor that is added next. */
    private void enrol(int relation, int rank) {
      places[relation].addInt(found.size());
      places[relation].addInt(1);
      places[relation].addInt(rank);
    }

    RunningJoin.Part partOf(int relation) {
      AttachmentEstimate attachment = attachments[relation];
      double fanOut = attachment == null ? rowsOf(relation) : attachment.fanOut();
      return RunningJoin.Part.of(
          relation, fanOut, ownShares[relation], attachment == null, places[relation].toIntArray());
    }
  }
}
