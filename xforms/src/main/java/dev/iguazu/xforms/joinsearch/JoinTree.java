package dev.iguazu.xforms.joinsearch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order of joins that a heuristic proposes, roughly priced, before it enters the memo.
 * Immutable.
 */
public final class JoinTree {
  private final @Nullable JoinTree left;
  private final @Nullable JoinTree right;

  /** Its least relation, which is always on the left. */
  final int first;

  final int size;
  final double rows;

  /** The price of its topmost join alone. */
  final double price;

  private final double cost;

  JoinTree(int relation, double rows) {
    this.left = null;
    this.right = null;
    this.first = relation;
    this.size = 1;
    this.rows = rows;
    this.price = 0;
    this.cost = 0;
  }

  JoinTree(JoinTree one, JoinTree other, double rows, double price) {
    this.left = one.first < other.first ? one : other;
    this.right = one.first < other.first ? other : one;
    this.first = left.first;
    this.size = one.size + other.size;
    this.rows = rows;
    this.price = price;
    this.cost = one.cost + other.cost + price;
  }

  /** Returns the price of all its joins. */
  public double cost() {
    return cost;
  }

  /**
   * Returns another tree if that is cheaper by more than rounding can explain, or else this one.
   */
  public JoinTree orBetter(@Nullable JoinTree other) {
    return other != null && other.cost < cost * (1 - 1e-9) ? other : this;
  }

  boolean isLeaf() {
    return left == null;
  }

  JoinTree left() {
    return requireNonNull(left);
  }

  JoinTree right() {
    return requireNonNull(right);
  }

  /** Lists this and all below it, each before its inputs. A tree can be too deep for recursion. */
  List<JoinTree> nodes() {
    List<JoinTree> nodes = new ArrayList<>(2 * size);
    nodes.add(this);
    for (int i = 0; i < nodes.size(); i++) {
      if (!nodes.get(i).isLeaf()) {
        nodes.add(nodes.get(i).left());
        nodes.add(nodes.get(i).right());
      }
    }
    return nodes;
  }

  /** Lists its joins in the memo. */
  public void addTo(JoinSpace space) {
    // For each relation, the largest join so far that starts with it.
    int[] startingAt = new int[space.size()];
    for (JoinTree node : nodes().reversed()) {
      startingAt[node.first] =
          node.isLeaf()
              ? space.leaf(node.first)
              : space.addJoin(startingAt[node.first], startingAt[node.right().first]);
    }
  }
}
