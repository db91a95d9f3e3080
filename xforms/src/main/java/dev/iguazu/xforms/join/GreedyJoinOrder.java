package dev.iguazu.xforms.join;

import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.PriorityQueue;
import org.agrona.collections.IntArrayList;

/**
 * Greedy operator ordering (Fegaras): of all adjacent subtrees, always joins the two with the
 * smallest result. Its cost also bounds the exhaustive search.
 */
public final class GreedyJoinOrder implements JoinTreeRule {
  @Override
  public String description() {
    return "Orders joins by always taking the one with the smallest result";
  }

  @Override
  public IntArrayList enumerate(JoinSpace space) {
    return new Forest(space).joinAll();
  }

  /** A subtree, known by its first relation. */
  private record Tree(int first, int group, RelationSet relations, RelationSet neighbours) {}

  private record Candidate(double rows, Tree left, Tree right) implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      int order = Double.compare(rows, other.rows);
      order = order != 0 ? order : Integer.compare(left.first, other.left.first);
      return order != 0 ? order : Integer.compare(right.first, other.right.first);
    }
  }

  private static final class Forest {
    private final JoinSpace space;
    private final Tree[] treeOf;
    private final PriorityQueue<Candidate> candidates = new PriorityQueue<>();

    Forest(JoinSpace space) {
      this.space = space;
      this.treeOf = new Tree[space.size()];
      Arrays.setAll(
          treeOf, i -> new Tree(i, space.leaf(i), RelationSet.of(i), space.edges().neighbours(i)));
    }

    IntArrayList joinAll() {
      for (Tree leaf : treeOf) {
        propose(leaf, leaf.neighbours.after(leaf.first));
      }
      int edges = Math.max(treeOf.length, candidates.size());
      IntArrayList joins = new IntArrayList();
      while (joins.size() < treeOf.length - 1) {
        space.watch().check();
        Candidate next = candidates.remove();
        if (!isStale(next)) {
          joins.addInt(join(next.left, next.right).group);
        }
        if (candidates.size() > 4 * edges) {
          candidates.removeIf(this::isStale);
        }
      }
      return joins;
    }

    private Tree join(Tree left, Tree right) {
      RelationSet relations = left.relations.union(right.relations);
      RelationSet neighbours = left.neighbours.union(right.neighbours).minus(relations);
      Tree joined =
          new Tree(left.first, space.addJoin(left.group, right.group), relations, neighbours);
      relations.forEach(relation -> treeOf[relation] = joined);
      propose(joined, neighbours.first());
      return joined;
    }

    /** Proposes the joins of a tree with its neighbours, from the given one up. */
    private void propose(Tree tree, int firstNeighbour) {
      BitSet proposed = new BitSet();
      for (int i = firstNeighbour; i >= 0; i = tree.neighbours.after(i)) {
        Tree other = treeOf[i];
        if (!proposed.get(other.first)) {
          proposed.set(other.first);
          if (space.admit(tree.group, other.group) == null) {
            continue;
          }
          double rows = space.estimate(tree.relations.union(other.relations));
          candidates.add(
              tree.first < other.first
                  ? new Candidate(rows, tree, other)
                  : new Candidate(rows, other, tree));
        }
      }
    }

    private boolean isStale(Candidate candidate) {
      return treeOf[candidate.left.first].group != candidate.left.group
          || treeOf[candidate.right.first].group != candidate.right.group;
    }
  }
}
