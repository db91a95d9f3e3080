package dev.iguazu.xforms.joinsearch;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.agrona.collections.IntArrayList;

/**
 * A tree cut into pieces, each some adjacent joins with the trees below them as its items. No order
 * within one piece changes the rows of another, so all can be improved at once.
 */
public final class Subtrees {
  /** A piece of a tree. One thread may improve it. */
  public static final class Piece {
    /** So many orders in a row that gain nothing end the search. */
    private static final int PATIENCE = 8;

    private static final int PATIENCE_WITH_CYCLES = 64;

    private final JoinTree top;
    private final List<JoinTree> items;
    private final Map<JoinTree, Integer> numbers = new HashMap<>();
    private JoinTree best;

    private Piece(JoinTree top, List<JoinTree> items) {
      this.top = top;
      this.best = top;
      this.items = items;
      items.forEach(item -> numbers.put(item, numbers.size()));
    }

    /** Returns the price of its own joins. */
    public double cost() {
      return Math.max(0, top.cost() - items.stream().mapToDouble(JoinTree::cost).sum());
    }

    /**
     * Searches over lines of its items, by turns a rank order and the best tree so far with sides
     * swapped at random. Such a line holds that tree, and many of its variations. Returns the work
     * done.
     */
    public long improve(JoinSpace space, long budget, long seed) {
      Fragment fragment = new Fragment(space, items);
      LinearizedSearch search = new LinearizedSearch(fragment, Integer.MAX_VALUE);
      RankOrders orders = new RankOrders(fragment);
      List<Integer> starts = orders.starts();
      SplittableRandom random = new SplittableRandom(seed);
      int patience = orders.hasCycle() ? PATIENCE_WITH_CYCLES : PATIENCE;
      long work = space.size();
      for (int turn = 0, failures = 0;
          failures < patience && work + search.work() < budget;
          turn++) {
        int[] line;
        if (turn % 2 == 0 && !starts.isEmpty()) {
          RankOrders spanned = orders.hasCycle() ? orders.respanned(random) : orders;
          line = spanned.from(starts.get(random.nextInt(starts.size()))).items();
          work += orders.workPerLine() * (orders.hasCycle() ? 2 : 1);
        } else {
          IntArrayList shuffled = new IntArrayList();
          shuffle(best, shuffled, random);
          line = shuffled.toIntArray();
        }
        JoinTree before = best;
        best = best.orBetter(search.bestOver(line));
        failures = Lists.same(best, before) ? failures + 1 : 0;
      }
      return work + search.work();
    }

    private void shuffle(JoinTree tree, IntArrayList line, SplittableRandom random) {
      Integer item = numbers.get(tree);
      if (item != null) {
        line.addInt(item);
      } else {
        boolean swaps = random.nextBoolean();
        shuffle(swaps ? tree.right() : tree.left(), line, random);
        shuffle(swaps ? tree.left() : tree.right(), line, random);
      }
    }

    private JoinTree rebuild(JoinTree tree, Map<JoinTree, JoinTree> improved) {
      return numbers.containsKey(tree)
          ? improved.getOrDefault(tree, tree)
          : new JoinTree(
              rebuild(tree.left(), improved),
              rebuild(tree.right(), improved),
              tree.rows,
              tree.price);
    }
  }

  // Each piece comes before those below it.
  private final List<Piece> pieces = new ArrayList<>();

  /** Cuts a tree from the top down. A smaller first piece moves all the other cuts. */
  public Subtrees(JoinTree tree, int itemsOfFirst, int itemsOfOthers) {
    pieces.add(pieceAt(tree, itemsOfFirst));
    for (int i = 0; i < pieces.size(); i++) {
      for (JoinTree item : pieces.get(i).items) {
        if (!item.isLeaf()) {
          pieces.add(pieceAt(item, itemsOfOthers));
        }
      }
    }
  }

  /** Returns the pieces that have more than one order. */
  public List<Piece> pieces() {
    return pieces.stream().filter(piece -> piece.items.size() > 2).toList();
  }

  /** Puts the pieces together again, as they have been improved. */
  public JoinTree assemble() {
    Map<JoinTree, JoinTree> improved = new HashMap<>();
    pieces
        .reversed()
        .forEach(piece -> improved.put(piece.top, piece.rebuild(piece.best, improved)));
    return requireNonNull(improved.get(pieces.getFirst().top));
  }

  /** Opens the costliest item, over and over, so that the joins that matter end up together. */
  private static Piece pieceAt(JoinTree top, int size) {
    PriorityQueue<JoinTree> closed =
        new PriorityQueue<>(
            Comparator.comparingDouble(JoinTree::cost)
                .reversed()
                .thenComparingInt(tree -> tree.first));
    List<JoinTree> items = new ArrayList<>();
    closed.add(top);
    while (!closed.isEmpty() && items.size() + closed.size() < size) {
      JoinTree opened = closed.remove();
      for (JoinTree side : List.of(opened.left(), opened.right())) {
        (side.isLeaf() ? items : closed).add(side);
      }
    }
    items.addAll(closed);
    return new Piece(top, items);
  }
}
