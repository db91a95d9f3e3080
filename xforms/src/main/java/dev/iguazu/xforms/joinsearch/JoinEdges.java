package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.join.AttachedRelation;
import dev.iguazu.algebra.join.DisjointSets;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.join.JoinTopology.Condition;
import dev.iguazu.algebra.join.RelationSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.agrona.collections.IntArrayList;

/**
 * Which relations may be joined directly: those that an equivalence or a condition on just the two
 * connects, and as few cross products as it takes to make the graph connected.
 */
public final class JoinEdges {
  /** Up to so many unconnected parts may be crossed in any order; more are crossed by size. */
  private static final int MOST_PARTS_IN_ANY_ORDER = 10;

  /** In a larger class of equal columns, only the smallest relation is next to all the others. */
  private static final int MOST_IN_A_CLIQUE = 32;

  // Each entry is a neighbour times two, plus one if the edge has no key. One may stand twice.
  private final IntArrayList[] edges;
  private final DisjointSets parts;
  private final IntToDoubleFunction rowsOf;
  private boolean allHaveKeys = true;

  JoinEdges(JoinTopology topology, IntToDoubleFunction rowsOf) {
    this.rowsOf = rowsOf;
    this.parts = new DisjointSets(topology.size());
    this.edges = new IntArrayList[topology.size()];
    Arrays.setAll(edges, relation -> new IntArrayList());
    topology.equivalences().forEach(equivalence -> connectEquals(equivalence.relations()));
    for (Condition condition : topology.conditions()) {
      if (condition.relations().size() == 2
          && topology.inner().containsAll(condition.relations())) {
        addEdge(condition, topology);
      }
    }
    // Parts that a wider condition spans are crossed first, so that it can be tested early.
    for (Condition condition : topology.conditions()) {
      if (condition.relations().size() > 2) {
        crossParts(condition.relations().intersection(topology.inner()));
      }
    }
    crossParts(topology.inner());
    connectAttached(topology);
  }

  /** Returns a relation's edges, to be read with {@link #neighbour} and {@link #hasKey}. */
  IntArrayList of(int relation) {
    return edges[relation];
  }

  static int edge(int neighbour, boolean hasKey) {
    return 2 * neighbour + (hasKey ? 0 : 1);
  }

  static int neighbour(int edge) {
    return edge >> 1;
  }

  static boolean hasKey(int edge) {
    return (edge & 1) == 0;
  }

  /** Whether an edge runs between two sets. */
  boolean connect(RelationSet one, RelationSet other) {
    for (int relation = one.first(); relation >= 0; relation = one.after(relation)) {
      for (int i = 0; i < edges[relation].size(); i++) {
        if (other.contains(neighbour(edges[relation].getInt(i)))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether every inner join along an edge has an equality to hash on. */
  boolean allHaveKeys() {
    return allHaveKeys;
  }

  /** Returns each relation's neighbours as one word, for a graph of at most 64. */
  long[] asBits() {
    long[] bits = new long[edges.length];
    for (int relation = 0; relation < bits.length; relation++) {
      for (int i = 0; i < edges[relation].size(); i++) {
        bits[relation] |= 1L << neighbour(edges[relation].getInt(i));
      }
    }
    return bits;
  }

  private void connectEquals(RelationSet members) {
    if (members.size() > MOST_IN_A_CLIQUE) {
      int centre = smallestOf(members);
      members.minus(RelationSet.of(centre)).forEach(member -> addEdge(centre, member, true));
      return;
    }
    for (int one = members.first(); one >= 0; one = members.after(one)) {
      for (int other = members.after(one); other >= 0; other = members.after(other)) {
        addEdge(one, other, true);
      }
    }
  }

  private int smallestOf(RelationSet relations) {
    int smallest = relations.first();
    for (int relation = smallest; relation >= 0; relation = relations.after(relation)) {
      smallest = smaller(smallest, relation);
    }
    return smallest;
  }

  private int smaller(int one, int other) {
    return rowsOf.applyAsDouble(other) < rowsOf.applyAsDouble(one) ? other : one;
  }

  /** Links the connected parts that the relations lie in, through the smallest of them in each. */
  private void crossParts(RelationSet among) {
    Map<Integer, Integer> smallestByPart = new LinkedHashMap<>();
    among.forEach(relation -> smallestByPart.merge(parts.find(relation), relation, this::smaller));
    List<Integer> links = new ArrayList<>(smallestByPart.values());
    links.sort((a, b) -> Double.compare(rowsOf.applyAsDouble(a), rowsOf.applyAsDouble(b)));
    for (int i = 1; i < links.size(); i++) {
      for (int j = links.size() <= MOST_PARTS_IN_ANY_ORDER ? 0 : i - 1; j < i; j++) {
        addEdge(links.get(i), links.get(j), false);
        allHaveKeys = false;
      }
    }
  }

  /**
   * Adds one edge for each hyperedge. A set that may take an attached relation has all that it
   * requires, and so any one of them; the conflict detector checks the rest.
   */
  private void connectAttached(JoinTopology topology) {
    for (AttachedRelation attached : topology.attached()) {
      RelationSet required = attached.required();
      addEdge(
          attached.relation(),
          required.isEmpty() ? 0 : required.first(),
          !attached.keys().isEmpty() || attached.hashesOnTest());
    }
    for (Condition condition : topology.conditions()) {
      if (condition.relations().size() == 2
          && !topology.inner().containsAll(condition.relations())) {
        addEdge(condition, topology);
      }
    }
  }

  private void addEdge(Condition condition, JoinTopology topology) {
    int one = condition.relations().first();
    int other = condition.relations().after(one);
    boolean isKey = condition.asKey(RelationSet.of(one), RelationSet.of(other)) != null;
    allHaveKeys =
        allHaveKeys
            && (isKey || topology.hasKeyBetween(RelationSet.of(other), RelationSet.of(one)));
    addEdge(one, other, isKey);
  }

  private void addEdge(int one, int other, boolean hasKey) {
    edges[one].addInt(edge(other, hasKey));
    edges[other].addInt(edge(one, hasKey));
    parts.unite(one, other);
  }
}
