package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.costing.JoinPart;
import dev.iguazu.costing.RunningJoin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.IntArrayList;

/**
 * A problem for the heuristics: some <em>items</em> to be joined, each a relation or a finished
 * tree, and the edges among them. Immutable.
 */
public final class Fragment {
  final JoinSpace space;
  final JoinTree[] items;
  final JoinPart[] parts;

  /** For each item, one {@linkplain JoinEdges#edge edge} to each of its neighbours. */
  final int[][] edges;

  /** The items' relations. They are left empty where nothing asks for them. */
  final RelationSet[] sets;

  final boolean allAreInner;
  private final boolean needsSets;

  Fragment(JoinSpace space, List<JoinTree> trees) {
    this.space = space;
    this.items = trees.toArray(new JoinTree[0]);
    this.parts = new JoinPart[items.length];
    this.edges = new int[items.length][];
    this.sets = new RelationSet[items.length];
    this.allAreInner = space.topology().attached().isEmpty();
    this.needsSets = !allAreInner || space.lookups() != null;
    int[] itemOf = new int[space.size()];
    Arrays.fill(itemOf, -1);
    int[][] relations = new int[items.length][];
    RunningJoin running = space.estimator().newRunningJoin();
    for (int item = 0; item < items.length; item++) {
      relations[item] = relationsOf(items[item]);
      for (int relation : relations[item]) {
        itemOf[relation] = item;
      }
      parts[item] = partOf(relations[item], running);
      sets[item] = needsSets ? RelationSet.of(relations[item]) : RelationSet.EMPTY;
    }
    EdgeList found = new EdgeList(items.length);
    for (int item = 0; item < items.length; item++) {
      for (int relation : relations[item]) {
        IntArrayList own = space.edges().of(relation);
        for (int i = 0; i < own.size(); i++) {
          int other = itemOf[JoinEdges.neighbour(own.getInt(i))];
          if (other >= 0 && other != item) {
            found.add(other, JoinEdges.hasKey(own.getInt(i)));
          }
        }
      }
      edges[item] = found.take();
    }
  }

  /** Returns the problem of joining all of a graph's relations. */
  static Fragment whole(JoinSpace space) {
    List<JoinTree> leaves = new ArrayList<>(space.size());
    for (int relation = 0; relation < space.size(); relation++) {
      leaves.add(new JoinTree(relation, space.input(relation).rows()));
    }
    return new Fragment(space, leaves);
  }

  public int size() {
    return items.length;
  }

  /** Whether the conflict detector lets two unions of items be joined. */
  boolean admits(RelationSet one, RelationSet other) {
    return allAreInner || space.conflicts().admit(one, other) != null;
  }

  RelationSet union(RelationSet one, RelationSet other) {
    return needsSets ? one.union(other) : one;
  }

  /**
   * Prices the join of two trees roughly. Where an index could spare the scan of a table, the join
   * that reads it pays for that.
   */
  double price(
      JoinTree one,
      RelationSet ofOne,
      JoinTree other,
      RelationSet ofOther,
      double rows,
      boolean hasKey) {
    double joining = space.methods().roughCost(one.rows, other.rows, rows, hasKey);
    Lookups lookups = space.lookups();
    return lookups == null
        ? joining
        : Math.min(
            scanning(one) + scanning(other) + joining,
            Math.min(
                lookingUp(one, ofOne, other, lookups), lookingUp(other, ofOther, one, lookups)));
  }

  private double scanning(JoinTree tree) {
    return tree.isLeaf() ? space.input(tree.first).cost() : 0;
  }

  private double lookingUp(JoinTree outer, RelationSet relations, JoinTree table, Lookups lookups) {
    return table.isLeaf()
        ? scanning(outer) + lookups.price(relations, outer.rows, table.first)
        : Double.POSITIVE_INFINITY;
  }

  private static int[] relationsOf(JoinTree tree) {
    return tree.isLeaf()
        ? new int[] {tree.first}
        : tree.nodes().stream().filter(JoinTree::isLeaf).mapToInt(leaf -> leaf.first).toArray();
  }

  private JoinPart partOf(int[] relations, RunningJoin running) {
    if (relations.length == 1) {
      return space.estimator().partOf(relations[0]);
    }
    running.clear();
    for (int relation : relations) {
      running.add(space.estimator().partOf(relation));
    }
    return running.asPart();
  }
}
