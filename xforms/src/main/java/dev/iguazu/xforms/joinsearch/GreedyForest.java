package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.join.DisjointSets;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.costing.JoinPart;
import dev.iguazu.costing.RunningJoin;
import java.util.Arrays;
import java.util.PriorityQueue;

/**
 * Joins the two adjacent trees with the smallest result until one is left. Each tree proposes only
 * its best join with an older one, so the queue holds one entry for each tree.
 */
public final class GreedyForest {
  /** A tree, known by the number of one of its items. Its edges lead to items. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Tree(
      int item, int age, JoinTree joins, JoinPart part, RelationSet set, int[] edges) {}

  private record Proposal(double rows, Tree newer, Tree older, boolean hasKey)
      implements Comparable<Proposal> {
    @Override
    public int compareTo(Proposal other) {
      int order = Double.compare(rows, other.rows);
      return order != 0 ? order : Long.compare(place(), other.place());
    }

    private long place() {
      int one = newer.joins.first;
      int other = older.joins.first;
      return (long) Math.min(one, other) << Integer.SIZE | Math.max(one, other);
    }
  }

  private final Fragment fragment;
  private final Tree[] trees;
  private final DisjointSets members;
  private final EdgeList edges;
  private final RunningJoin running;
  private final PriorityQueue<Proposal> proposals = new PriorityQueue<>();

  private GreedyForest(Fragment fragment) {
    this.fragment = fragment;
    this.trees = new Tree[fragment.size()];
    this.members = new DisjointSets(trees.length);
    this.edges = new EdgeList(trees.length);
    this.running = fragment.space.estimator().newRunningJoin();
    Arrays.setAll(
        trees,
        i ->
            new Tree(
                i, i, fragment.items[i], fragment.parts[i], fragment.sets[i], fragment.edges[i]));
  }

  public static JoinTree joinAll(Fragment fragment) {
    return new GreedyForest(fragment).run();
  }

  private JoinTree run() {
    for (Tree leaf : trees) {
      propose(leaf);
    }
    for (int joins = 1; joins < trees.length; ) {
      fragment.space.watch().check();
      Proposal next = proposals.remove();
      if (isWhole(next.newer)) {
        propose(isWhole(next.older) ? join(next, trees.length + joins++) : next.newer);
      }
    }
    return treeOf(0).joins;
  }

  private void propose(Tree tree) {
    running.clear();
    running.add(tree.part);
    Proposal best = null;
    for (int edge : tree.edges) {
      Tree other = treeOf(JoinEdges.neighbour(edge));
      if (other.age < tree.age) {
        boolean isPossible = JoinEdges.hasKey(edge) || fragment.space.methods().joinsWithoutKeys();
        double rows = isPossible ? running.rowsWith(other.part) : Double.POSITIVE_INFINITY;
        if ((best == null || rows <= best.rows) && fragment.admits(tree.set, other.set)) {
          Proposal proposal = new Proposal(rows, tree, other, JoinEdges.hasKey(edge));
          best = best == null || proposal.compareTo(best) < 0 ? proposal : best;
        }
      }
    }
    if (best != null) {
      proposals.add(best);
    }
  }

  private Tree join(Proposal proposal, int age) {
    Tree one = proposal.newer;
    Tree other = proposal.older;
    members.unite(one.item, other.item);
    gatherEdges(one, one.item);
    gatherEdges(other, one.item);
    running.clear();
    running.add(one.part);
    running.add(other.part);
    double rows = running.rows();
    double price =
        fragment.price(one.joins, one.set, other.joins, other.set, rows, proposal.hasKey);
    trees[one.item] =
        new Tree(
            one.item,
            age,
            new JoinTree(one.joins, other.joins, rows, price),
            running.asPart(),
            fragment.union(one.set, other.set),
            edges.take());
    trees[other.item] = trees[one.item];
    return trees[one.item];
  }

  private void gatherEdges(Tree tree, int self) {
    for (int edge : tree.edges) {
      int neighbour = members.find(JoinEdges.neighbour(edge));
      if (neighbour != self) {
        edges.add(neighbour, JoinEdges.hasKey(edge));
      }
    }
  }

  private Tree treeOf(int item) {
    return trees[members.find(item)];
  }

  /** Whether a tree has not become part of a larger one. */
  private boolean isWhole(Tree tree) {
    return treeOf(tree.item).age == tree.age;
  }
}
