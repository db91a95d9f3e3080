package dev.iguazu.costing;

import static java.util.Objects.requireNonNull;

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
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Estimates the join of any set of a graph's relations.
 *
 * <p>The estimate is a product of factors taken in a fixed order, so it depends on the set alone,
 * to the last bit, and not on the joins that led there. An equivalence among several relations
 * divides by the number of values of each but the one with the fewest, whose values the others are
 * taken to contain. That counts no implied equality twice.
 */
public final class JoinEstimator {
  // Huge products are carried in two parts, as later factors may bring them back.
  private static final double CARRY = 0x1p400;

  /** A factor of one relation, which applies in a set with all, or with any, of some others. */
  private record Factor(double value, RelationSet others, boolean needsAll) {
    boolean appliesIn(RelationSet set) {
      return needsAll ? set.containsAll(others) : set.intersects(others);
    }
  }

  private final JoinTopology topology;
  private final List<Estimate> inputs;
  private final Map<RelationSet, Double> givenRows;
  // What each relation multiplies the rows by: its own, or for an attached one its fan-out.
  private final double[] multipliers;
  private final Map<Integer, AttachmentEstimate> attachments = new HashMap<>();
  private final Factor[][] factorsOf;

  JoinEstimator(JoinGraph graph, List<Estimate> inputs, Cardinalities cardinalities) {
    this.topology = new JoinTopology(graph);
    this.inputs = inputs;
    this.givenRows = cardinalities.forInputs(inputs);
    this.multipliers = new double[inputs.size()];
    this.factorsOf = new Factor[inputs.size()][0];
    Arrays.setAll(multipliers, relation -> inputs.get(relation).rows());
    for (AttachedRelation attached : topology.attached()) {
      int relation = attached.relation();
      attachments.put(
          relation,
          AttachmentEstimate.of(attached, multipliers[0], multipliers[relation], this::estimateOf));
      multipliers[relation] = requireNonNull(attachments.get(relation)).fanOut();
    }
    topology.equivalences().forEach(this::addEquivalence);
    topology.conditions().forEach(this::addCondition);
    compositeKeys().forEach(this::addCompositeKey);
  }

  public JoinTopology topology() {
    return topology;
  }

  /** Estimates the join of two or more relations. */
  public double rows(RelationSet set) {
    Double given = givenRows.isEmpty() ? null : givenRows.get(set);
    if (given != null) {
      return given;
    }
    boolean isAnchored = topology.isAnchored(set);
    double rows = 1;
    int carried = 0;
    for (int relation = set.first(); relation >= 0; relation = set.after(relation)) {
      rows *=
          isAnchored || relation != set.first()
              ? multipliers[relation]
              : inputs.get(relation).rows();
      for (Factor factor : factorsOf[relation]) {
        if (isAnchored && factor.appliesIn(set)) {
          rows *= factor.value;
        }
        if (rows < 1 / CARRY && rows > 0) {
          rows *= CARRY;
          carried--;
        }
      }
      if (rows > CARRY) {
        rows /= CARRY;
        carried++;
      }
    }
    return Estimator.plausible(
        carried == 0 ? rows : Math.scalb(rows, carried * Math.getExponent(CARRY)));
  }

  /** Estimates the whole graph, with the given columns. */
  Estimate estimate(ColumnSet output) {
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    output.forEach(column -> columns.put(column, estimateOf(column)));
    for (Equivalence equivalence : topology.equivalences()) {
      double fewest = estimateOf(fewestValuesFirst(equivalence).getFirst()).distinct();
      for (Column column : equivalence.columns()) {
        columns.computeIfPresent(column, (unused, estimate) -> estimate.restrictedTo(fewest));
      }
    }
    List<String> aliases = new ArrayList<>();
    inputs.forEach(input -> aliases.addAll(input.aliases()));
    return new Estimate(rows(topology.relations()), columns, List.of(), aliases);
  }

  private void addEquivalence(Equivalence equivalence) {
    RelationSet withFewerValues = RelationSet.EMPTY;
    for (Column column : fewestValuesFirst(equivalence)) {
      int relation = topology.relationOf(column);
      ColumnEstimate estimate = estimateOf(column);
      RelationSet self = RelationSet.of(relation);
      addFactor(relation, 1 - estimate.nullFraction(), equivalence.relations().minus(self), false);
      addFactor(relation, 1 / estimate.distinct(), withFewerValues, false);
      withFewerValues = withFewerValues.union(self);
    }
  }

  private void addCondition(Condition condition) {
    double share = new Selectivity(this::estimateOf).assume(List.of(condition.scalar()));
    addFactor(condition.relations().first(), share, condition.relations(), true);
  }

  /** Finds the lists of equivalences that cover a composite key, with its number of values. */
  private Map<List<Equivalence>, Double> compositeKeys() {
    Map<List<Equivalence>, Double> covered = new LinkedHashMap<>();
    for (int relation = 0; relation < inputs.size(); relation++) {
      for (Estimate.CompositeKey key : inputs.get(relation).keys()) {
        List<Equivalence> parts =
            topology.equivalencesOf(relation).stream()
                .filter(equivalence -> !Collections.disjoint(equivalence.columns(), key.columns()))
                .toList();
        if (parts.size() == key.columns().size()) {
          covered.merge(parts, key.combinations(), Math::max);
        }
      }
    }
    return covered;
  }

  /**
   * Corrects for the parts of a key having been taken as independent, once for each extra holder.
   */
  private void addCompositeKey(List<Equivalence> parts, double combinations) {
    double ifIndependent = 1;
    RelationSet holders = parts.getFirst().relations();
    for (Equivalence part : parts) {
      holders = holders.intersection(part.relations());
    }
    for (Equivalence part : parts) {
      double most = 1;
      for (Column column : part.columns()) {
        if (holders.contains(topology.relationOf(column))) {
          most = Math.max(most, estimateOf(column).distinct());
        }
      }
      ifIndependent = Math.min(ifIndependent * most, Estimator.MOST_ROWS);
    }
    RelationSet earlier = RelationSet.EMPTY;
    for (int relation = holders.first(); relation >= 0; relation = holders.after(relation)) {
      addFactor(relation, Math.max(1, ifIndependent / combinations), earlier, false);
      earlier = earlier.union(RelationSet.of(relation));
    }
  }

  private void addFactor(int relation, double value, RelationSet others, boolean needsAll) {
    if (value != 1 && !others.isEmpty()) {
      Factor[] factors = Arrays.copyOf(factorsOf[relation], factorsOf[relation].length + 1);
      factors[factors.length - 1] = new Factor(value, others, needsAll);
      factorsOf[relation] = factors;
    }
  }

  private List<Column> fewestValuesFirst(Equivalence equivalence) {
    List<Column> columns = new ArrayList<>(equivalence.columns());
    columns.sort(Comparator.comparingDouble(column -> estimateOf(column).distinct()));
    return columns;
  }

  private ColumnEstimate estimateOf(Column column) {
    int relation = topology.relationOf(column);
    // A mark is the one column that no input has.
    ColumnEstimate own =
        inputs.get(relation).columns().getOrDefault(column, ColumnEstimate.ofDistinct(2));
    AttachmentEstimate attachment = attachments.isEmpty() ? null : attachments.get(relation);
    return attachment == null ? own : attachment.padded(own);
  }
}
