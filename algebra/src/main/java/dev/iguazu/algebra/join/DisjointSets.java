package dev.iguazu.algebra.join;

import java.util.Arrays;

/** Union-find over the numbers from 0. */
public final class DisjointSets {
  private final int[] parents;

  public DisjointSets(int size) {
    parents = new int[size];
    Arrays.setAll(parents, i -> i);
  }

  /** Returns the number that stands for a member's set. */
  public int find(int member) {
    int at = member;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** Puts the second's set into the first's, and returns whether they were apart. */
  public boolean unite(int kept, int absorbed) {
    int root = find(kept);
    int other = find(absorbed);
    parents[other] = root;
    return root != other;
  }
}
