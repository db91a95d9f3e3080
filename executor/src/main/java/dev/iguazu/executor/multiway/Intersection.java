package dev.iguazu.executor.multiway;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's search for the values of one variable, given the nodes that the earlier variables
 * have reached. It walks the shortest list and gallops through the others.
 */
final class Intersection {
  /** A trie's level for this variable. */
  private static final class Level {
    final int[] codes;
    final int[] starts;
    final int[] path;
    final int depth;
    int next;
    int end;

    Level(Trie trie, int depth, int[] path) {
      this.codes = trie.codes[depth];
      this.starts = trie.starts[depth];
      this.path = path;
      this.depth = depth;
    }
  }

  private final Level[] lists;
  private final boolean[][] rootsPresent;
  private final int[][] rootPaths;
  private final long[][] weights;
  private final int[][] weightPaths;
  private final int domain;
  private int code;
  private int endOfCodes;

  /** Takes for each trie the thread's current node at each level. */
  Intersection(int variable, int domain, List<Trie> tries, int[][] paths) {
    this.domain = domain;
    List<Level> levels = new ArrayList<>();
    List<Integer> roots = new ArrayList<>();
    List<Integer> weighted = new ArrayList<>();
    for (int input = 0; input < paths.length; input++) {
      Trie trie = tries.get(input);
      for (int depth = 1; depth < trie.variables.length; depth++) {
        if (trie.variables[depth] == variable) {
          levels.add(new Level(trie, depth, paths[input]));
        }
      }
      if (trie.variables[0] == variable) {
        roots.add(input);
      }
      if (trie.variables[trie.variables.length - 1] == variable && trie.weights != null) {
        weighted.add(input);
      }
    }
    lists = levels.toArray(Level[]::new);
    rootsPresent =
        roots.stream().map(input -> tries.get(input).isPresent).toArray(boolean[][]::new);
    rootPaths = roots.stream().map(input -> paths[input]).toArray(int[][]::new);
    weights = weighted.stream().map(input -> tries.get(input).weights).toArray(long[][]::new);
    weightPaths = weighted.stream().map(input -> paths[input]).toArray(int[][]::new);
  }

  /** Starts again, below the current nodes. */
  void open() {
    openRange(0, domain);
    for (int i = 0; i < lists.length; i++) {
      Level list = lists[i];
      int parent = list.path[list.depth - 1];
      list.next = list.starts[parent];
      list.end = list.starts[parent + 1];
      if (list.end - list.next < lists[0].end - lists[0].next) {
        lists[i] = lists[0];
        lists[0] = list;
      }
    }
  }

  /** Starts again on some codes of the first variable. */
  void openRange(int from, int to) {
    code = from - 1;
    endOfCodes = to;
  }

  /** Moves all its tries to the next code that they share, or returns false. */
  boolean next() {
    while (lists.length == 0 ? ++code < endOfCodes : nextInLists()) {
      if (isInRoots()) {
        return true;
      }
    }
    return false;
  }

  private boolean nextInLists() {
    Level shortest = lists[0];
    while (shortest.next < shortest.end) {
      shortest.path[shortest.depth] = shortest.next;
      int sought = shortest.codes[shortest.next++];
      int agreeing = 1;
      for (; agreeing < lists.length; agreeing++) {
        Level list = lists[agreeing];
        int found = seek(list.codes, list.next, list.end, sought);
        if (found == list.end) {
          return false;
        }
        list.next = found;
        list.path[list.depth] = found;
        if (list.codes[found] != sought) {
          break;
        }
      }
      if (agreeing == lists.length) {
        code = sought;
        return true;
      }
    }
    return false;
  }

  /** Returns the first place with at least a code, in time logarithmic in the distance. */
  private static int seek(int[] codes, int from, int to, int sought) {
    int low = from;
    for (int near = Math.min(to - from, 4) + from; low < near; low++) {
      if (codes[low] >= sought) {
        return low;
      }
    }
    int step = 1;
    for (; step < to - low && codes[low + step - 1] < sought; step *= 2) {
      low += step;
    }
    int found = Arrays.binarySearch(codes, low, low + Math.min(step, to - low), sought);
    return found < 0 ? ~found : found;
  }

  private boolean isInRoots() {
    for (int i = 0; i < rootPaths.length; i++) {
      if (!rootsPresent[i][code]) {
        return false;
      }
      rootPaths[i][0] = code;
    }
    return true;
  }

  int code() {
    return code;
  }

  /** Returns the product of the weights of the tries that end here. */
  long weight() {
    long product = 1;
    for (int i = 0; i < weights.length; i++) {
      product = Counts.product(product, weights[i][weightPaths[i][weightPaths[i].length - 1]]);
    }
    return product;
  }

  /** Returns the number of values of a variable that is last in one trie, or -1 for any other. */
  int plainLength() {
    return lists.length == 1 && rootPaths.length == 0 && weights.length == 0
        ? lists[0].end - lists[0].next
        : -1;
  }
}
