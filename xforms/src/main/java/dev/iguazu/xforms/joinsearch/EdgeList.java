package dev.iguazu.xforms.joinsearch;

import java.util.Arrays;

/** Gathers edges to numbered neighbours into one for each, which has a key if any of them has. */
final class EdgeList {
  private final int[] edges;
  // For each neighbour, its place in the list. That is stale unless the edge there leads to it.
  private final int[] places;
  private int size;

  EdgeList(int neighbours) {
    edges = new int[neighbours];
    places = new int[neighbours];
  }

  void add(int neighbour, boolean hasKey) {
    boolean isNew =
        places[neighbour] >= size || JoinEdges.neighbour(edges[places[neighbour]]) != neighbour;
    if (isNew) {
      places[neighbour] = size++;
    }
    if (isNew || hasKey) {
      edges[places[neighbour]] = JoinEdges.edge(neighbour, hasKey);
    }
  }

  /** Returns the edges in order of arrival, and starts again. */
  int[] take() {
    int[] taken = Arrays.copyOf(edges, size);
    size = 0;
    return taken;
  }
}
