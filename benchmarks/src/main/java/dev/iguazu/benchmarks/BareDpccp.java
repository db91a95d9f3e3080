package dev.iguazu.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.planner.Catalog;
import java.util.Map;

/**
 * The floor for exact search: Moerkotte and Neumann's DPccp under C_out, on two arrays that are
 * indexed by the set of tables. It has no SQL, memo, operators or orders, and keeps no plan.
 */
final class BareDpccp {
  private final int[] neighbours;
  private final double[][] selectivity;
  private final double[] rows;
  private final double[] cost;
  private long pairs;

  /** Searches a synthetic join, leaving out its filters. */
  BareDpccp(Catalog catalog) {
    Map<String, TableStatistics> tables = catalog.statistics().tables();
    int size = tables.size();
    neighbours = new int[size];
    selectivity = new double[size][size];
    rows = new double[1 << size];
    cost = new double[1 << size];
    for (int child = 0; child < size; child++) {
      TableStatistics table = requireNonNull(tables.get("t" + child));
      rows[1 << child] = table.rows();
      for (int parent = 0; parent < child; parent++) {
        if (table.columns().containsKey("from_" + parent)) {
          neighbours[child] |= 1 << parent;
          neighbours[parent] |= 1 << child;
          selectivity[parent][child] = 1 / table.rows();
          selectivity[child][parent] = 1 / table.rows();
        }
      }
    }
    for (int first = size - 1; first >= 0; first--) {
      pairWithComplements(1 << first);
      growSet(1 << first, upTo(1 << first));
    }
  }

  double cost() {
    return cost[cost.length - 1];
  }

  long pairs() {
    return pairs;
  }

  private void growSet(int set, int excluded) {
    int fringe = around(set) & ~excluded;
    for (int more = fringe & -fringe; more != 0; more = (more - fringe) & fringe) {
      pairWithComplements(set | more);
    }
    for (int more = fringe & -fringe; more != 0; more = (more - fringe) & fringe) {
      growSet(set | more, excluded | fringe);
    }
  }

  private void pairWithComplements(int left) {
    int excluded = left | upTo(left & -left);
    int fringe = around(left) & ~excluded;
    for (int rest = fringe; rest != 0; rest &= rest - 1) {
      int start = rest & -rest;
      join(left, start);
      growComplement(left, start, excluded | (fringe & upTo(start)));
    }
  }

  private void growComplement(int left, int right, int excluded) {
    int fringe = around(right) & ~excluded;
    for (int more = fringe & -fringe; more != 0; more = (more - fringe) & fringe) {
      join(left, right | more);
    }
    if ((excluded | fringe) != cost.length - 1) {
      for (int more = fringe & -fringe; more != 0; more = (more - fringe) & fringe) {
        growComplement(left, right | more, excluded | fringe);
      }
    }
  }

  private void join(int left, int right) {
    pairs++;
    int set = left | right;
    if (cost[set] == 0) {
      rows[set] = joinedRows(left, right);
      cost[set] = Double.POSITIVE_INFINITY;
    }
    double candidate = cost[left] + cost[right] + (rows[set] > 1 ? rows[set] : 1);
    if (candidate < cost[set]) {
      cost[set] = candidate;
    }
  }

  private double joinedRows(int left, int right) {
    double product = rows[left] * rows[right];
    for (int ours = right; ours != 0; ours &= ours - 1) {
      int table = Integer.numberOfTrailingZeros(ours);
      for (int theirs = neighbours[table] & left; theirs != 0; theirs &= theirs - 1) {
        product *= selectivity[table][Integer.numberOfTrailingZeros(theirs)];
      }
    }
    return product;
  }

  private int around(int set) {
    int all = 0;
    for (int rest = set; rest != 0 && (all | set) != cost.length - 1; rest &= rest - 1) {
      all |= neighbours[Integer.numberOfTrailingZeros(rest)];
    }
    return all & ~set;
  }

  /** Returns the set of one table and all before it. */
  private static int upTo(int table) {
    return table | (table - 1);
  }
}
