package dev.iguazu.executor.multiway;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The distinct rows of one input, with a level for each of its variables. A node of the first level
 * stands at the position of its code. The children of any node are adjacent, and ascend by code.
 */
final class Trie {
  static final int BYTES_PER_VALUE = 16;

  final int[] variables;

  /** Whether each code has a node in the first level. */
  final boolean[] isPresent;

  /** The code of each node, for the later levels. */
  final int[][] codes;

  /** For the later levels, where the children of each node above start. */
  final int[][] starts;

  /** How many rows each node of the last level stands for, or null if each for one. */
  final long @Nullable [] weights;

  /**
   * Takes a code for each row and variable. A row with a negative code is left out.
   *
   * @param domains the number of codes of each variable of the join
   */
  Trie(int[] variables, int[][] columns, long[] rowWeights, int[] domains) {
    this.variables = variables;
    int depth = variables.length;
    int[] rows = IntStream.range(0, rowWeights.length).toArray();
    for (int level = depth - 1; level >= 0; level--) {
      rows = sorted(rows, columns[level], domains[variables[level]]);
    }
    int roots = domains[variables[0]];
    isPresent = new boolean[roots];
    codes = new int[depth][];
    starts = new int[depth][];
    for (int level = 1; level < depth; level++) {
      codes[level] = new int[rows.length];
      starts[level] = new int[(level == 1 ? roots : rows.length) + 1];
    }
    long[] sums = new long[depth == 1 ? roots : rows.length];
    weights = fill(rows, columns, rowWeights, sums) ? sums : null;
    for (int level = 1; level < depth; level++) {
      int[] counts = starts[level];
      for (int node = 1; node < counts.length; node++) {
        counts[node] += counts[node - 1];
      }
    }
  }

  /** Makes the nodes and counts their children. Returns whether some weight is not 1. */
  private boolean fill(int[] rows, int[][] columns, long[] rowWeights, long[] sums) {
    int depth = variables.length;
    int[] last = new int[depth];
    Arrays.fill(last, -1);
    boolean isWeighted = false;
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      int level = 0;
      while (i > 0 && level < depth && columns[level][row] == columns[level][rows[i - 1]]) {
        level++;
      }
      last[0] = columns[0][row];
      isPresent[last[0]] = true;
      for (level = Math.max(level, 1); level < depth; level++) {
        codes[level][++last[level]] = columns[level][row];
        starts[level][last[level - 1] + 1]++;
      }
      int leaf = last[depth - 1];
      sums[leaf] = Counts.sum(sums[leaf], rowWeights[row]);
      isWeighted |= sums[leaf] != 1;
    }
    return isWeighted;
  }

  /** A stable counting sort. */
  private static int[] sorted(int[] rows, int[] codes, int domain) {
    int[] next = new int[domain + 1];
    for (int row : rows) {
      if (codes[row] >= 0) {
        next[codes[row] + 1]++;
      }
    }
    for (int code = 0; code < domain; code++) {
      next[code + 1] += next[code];
    }
    int[] sorted = new int[next[domain]];
    for (int row : rows) {
      if (codes[row] >= 0) {
        sorted[next[codes[row]]++] = row;
      }
    }
    return sorted;
  }
}
