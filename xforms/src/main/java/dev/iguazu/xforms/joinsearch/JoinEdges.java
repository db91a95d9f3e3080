package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.join.AttachedRelation;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.join.JoinTopology.Condition;
import dev.iguazu.algebra.join.JoinTopology.Equivalence;
import dev.iguazu.algebra.join.RelationSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Which relations may be joined directly: those that an equivalence or a condition on just the two
 * connects, and as few cross products as it takes to make the graph connected.
 */
public final class JoinEdges {
  /** Up to so many unconnected parts may be crossed in any order; more are crossed by size. */
  private static final int MOST_PARTS_IN_ANY_ORDER = 10;

  private final RelationSet[] neighbours;
  private boolean allHaveKeys = true;

  JoinEdges(JoinTopology topology, IntToDoubleFunction rowsOf) {
    neighbours = new RelationSet[topology.size()];
    Arrays.fill(neighbours, RelationSet.EMPTY);
    for (Equivalence equivalence : topology.equivalences()) {
      connectAll(equivalence.relations());
    }
    for (Condition condition : topology.conditions()) {
      RelationSet relations = condition.relations();
      if (relations.size() == 2 && topology.inner().containsAll(relations)) {
        addEdge(relations.first(), relations.after(relations.first()), topology);
      }
    }
    // Parts that a wider condition spans are crossed first, so that it can be tested early.
    for (Condition condition : topology.conditions()) {
      if (condition.relations().size() > 2) {
        connectParts(condition.relations().intersection(topology.inner()), topology, rowsOf);
      }
    }
    connectParts(topology.inner(), topology, rowsOf);
    connectAttached(topology);
  }

  /**
   * Adds one edge for each hyperedge. A set that may take an attached relation has all that it
   * requires, and so any one of them; the conflict detector checks the rest.
   */
  private void connectAttached(JoinTopology topology) {
    for (AttachedRelation attached : topology.attached()) {
      RelationSet required = attached.required();
      addEdge(attached.relation(), required.isEmpty() ? 0 : required.first(), topology);
    }
    for (Condition condition : topology.conditions()) {
      if (condition.relations().size() == 2
          && !topology.inner().containsAll(condition.relations())) {
        connectAll(condition.relations());
        allHaveKeys = false;
      }
    }
  }

  public RelationSet neighbours(int relation) {
    return neighbours[relation];
  }

  /** Whether an edge runs between two sets. */
  boolean connect(RelationSet one, RelationSet other) {
    for (int relation = one.first(); relation >= 0; relation = one.after(relation)) {
      if (neighbours[relation].intersects(other)) {
        return true;
      }
    }
    return false;
  }

  /** Whether every join along an edge has an equality to hash on. */
  boolean allHaveKeys() {
    return allHaveKeys;
  }

  /** Returns each relation's neighbours as one word, for a graph of at most 64. */
  long[] asBits() {
    long[] bits = new long[neighbours.length];
    Arrays.setAll(bits, relation -> neighbours[relation].bits());
    return bits;
  }

  /** Links the connected parts that the relations lie in, through the smallest of them in each. */
  private void connectParts(RelationSet among, JoinTopology topology, IntToDoubleFunction rowsOf) {
    Comparator<Integer> bySize = Comparator.comparingDouble(rowsOf::applyAsDouble);
    List<Integer> links = new ArrayList<>();
    for (RelationSet unlinked = among; !unlinked.isEmpty(); ) {
      RelationSet part = partOf(unlinked.first());
      List<Integer> members = new ArrayList<>();
      unlinked.intersection(part).forEach(members::add);
      links.add(Collections.min(members, bySize));
      unlinked = unlinked.minus(part);
    }
    links.sort(bySize);
    for (int i = 1; i < links.size(); i++) {
      for (int j = links.size() <= MOST_PARTS_IN_ANY_ORDER ? 0 : i - 1; j < i; j++) {
        addEdge(links.get(i), links.get(j), topology);
      }
    }
  }

  private RelationSet partOf(int start) {
    RelationSet reached = RelationSet.of(start);
    for (RelationSet frontier = reached; !frontier.isEmpty(); ) {
      RelationSet next = reached;
      for (int relation = frontier.first(); relation >= 0; relation = frontier.after(relation)) {
        next = next.union(neighbours[relation]);
      }
      frontier = next.minus(reached);
      reached = next;
    }
    return reached;
  }

  private void addEdge(int a, int b, JoinTopology topology) {
    allHaveKeys &= topology.hasKeyBetween(RelationSet.of(a), RelationSet.of(b));
    connectAll(RelationSet.of(a).union(RelationSet.of(b)));
  }

  private void connectAll(RelationSet relations) {
    relations.forEach(i -> neighbours[i] = neighbours[i].union(relations).minus(RelationSet.of(i)));
  }
}
