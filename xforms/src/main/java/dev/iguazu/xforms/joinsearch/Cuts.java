package dev.iguazu.xforms.joinsearch;

import java.util.ArrayList;
import java.util.List;

/**
 * Lists the ways to cut a connected set of at most 64 relations into two connected sets.
 *
 * <p>Every such cut runs through exactly one block (biconnected component) of the graph, and each
 * relation of the block takes all that hangs off it to its own side. So a bridge gives one cut and
 * a clique one for each subset, with no search and no wasted step. Only other blocks are searched.
 */
final class Cuts {
  /**
   * A block of three or more relations.
   *
   * @param hanging for each member, itself and all that is reached from it outside the block
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Block(long members, long[] hanging, boolean isClique) {}

  private final long[] neighbours;
  private final List<Block> blocks = new ArrayList<>();
  // The relations whose edge towards relation 0 is a bridge, and for each, its side of that bridge.
  private long belowBridges;
  private final long[] sideBelow;

  Cuts(long[] neighbours) {
    this.neighbours = neighbours;
    this.sideBelow = new long[neighbours.length];
    findBlocks(0, 0, new long[neighbours.length]);
  }

  /** Counts the cuts of a set, and lists only those that no formula counts. */
  long count(long set) {
    long count = 0;
    for (long rest = set & belowBridges; rest != 0; rest &= rest - 1) {
      long side = set & sideBelow[Long.numberOfTrailingZeros(rest)];
      count += side != set ? 1 : 0;
    }
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      long members = set & block.members;
      if (block.isClique) {
        count += members == 0 ? 0 : (1L << (Long.bitCount(members) - 1)) - 1;
      } else if (isTree(members)) {
        count += Long.bitCount(members) - 1;
      } else if (members != 0) {
        LongList sides = new LongList();
        long first = Long.lowestOneBit(members);
        search(set, block, first, neighbours[Long.numberOfTrailingZeros(first)], 0, sides);
        count += sides.size;
      }
    }
    return count;
  }

  /** Appends one side of each cut, in an order that depends on the set alone. */
  void list(long set, LongList sides) {
    long[] values = sides.reserve(Long.bitCount(set));
    int size = sides.size;
    for (long rest = set & belowBridges; rest != 0; rest &= rest - 1) {
      values[size] = set & sideBelow[Long.numberOfTrailingZeros(rest)];
      size += values[size] != set ? 1 : 0;
    }
    sides.size = size;
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      long members = set & block.members;
      long first = Long.lowestOneBit(members);
      if (members == first) {
        continue;
      }
      if (block.isClique) {
        listSubsets(set, members ^ first, block.hanging, sides);
      } else if (isTree(members)) {
        listBranches(set, block, Long.numberOfTrailingZeros(first), members, sides);
      } else {
        search(set, block, first, neighbours[Long.numberOfTrailingZeros(first)], 0, sides);
      }
    }
  }

  /**
   * Whether connected relations have no cycle among them, as most parts of a sparse block have not.
   */
  private boolean isTree(long members) {
    int ends = 0;
    for (long rest = members; rest != 0; rest &= rest - 1) {
      ends += Long.bitCount(neighbours[Long.numberOfTrailingZeros(rest)] & members);
    }
    return ends == 2 * (Long.bitCount(members) - 1);
  }

  /** Lists each branch of a tree below its root, with what hangs off it, and returns the whole. */
  private long listBranches(long set, Block block, int root, long members, LongList sides) {
    long whole = block.hanging[root];
    long others = members & ~(1L << root);
    for (long children = neighbours[root] & others; children != 0; children &= children - 1) {
      long branch = listBranches(set, block, Long.numberOfTrailingZeros(children), others, sides);
      sides.add(set & branch);
      whole |= branch;
    }
    return whole;
  }

  /** Lists each non-empty subset of the members, with what hangs off it. */
  private static void listSubsets(long set, long members, long[] hanging, LongList sides) {
    int start = sides.size;
    long[] values = sides.reserve(1 << Long.bitCount(members));
    int count = 0;
    for (long rest = members; rest != 0; rest &= rest - 1) {
      long added = set & hanging[Long.numberOfTrailingZeros(rest)];
      int copy = start + count + 1;
      values[copy - 1] = added;
      for (int i = 0; i < count; i++) {
        values[copy + i] = values[start + i] | added;
      }
      count = 2 * count + 1;
    }
    sides.size = start + count;
  }

  /**
   * Lists the cuts of a block that have all of the connected set {@code left} on one side and all
   * of {@code right} on the other. That other side lies within one component of the remainder.
   */
  private void search(
      long set, Block block, long left, long nextToLeft, long right, LongList sides) {
    long members = set & block.members;
    long remainder = members & ~left;
    while (remainder != 0) {
      long component = reach(Long.lowestOneBit(right != 0 ? right : remainder), remainder);
      if ((right & ~component) != 0) {
        return;
      }
      sides.add(set & unionOf(block.hanging, component));
      long kept = right;
      for (long moves = nextToLeft & component & ~right; moves != 0; moves &= moves - 1) {
        long moved = Long.lowestOneBit(moves);
        long nextToMoved = neighbours[Long.numberOfTrailingZeros(moved)];
        search(set, block, (members & ~component) | moved, nextToLeft | nextToMoved, kept, sides);
        kept |= moved;
      }
      remainder = right != 0 ? 0 : remainder & ~component;
    }
  }

  /** Returns all that is connected to {@code start} through relations in {@code within}. */
  private long reach(long start, long within) {
    long reached = start;
    for (long frontier = start; frontier != 0 && reached != within; ) {
      frontier = unionOf(neighbours, frontier) & within & ~reached;
      reached |= frontier;
    }
    return reached;
  }

  private static long unionOf(long[] sets, long indexes) {
    long union = 0;
    for (long rest = indexes; rest != 0; rest &= rest - 1) {
      union |= sets[Long.numberOfTrailingZeros(rest)];
    }
    return union;
  }

  /**
   * Walks depth first. A child's subtree that touches no ancestor but the parent closes a block.
   *
   * @param open for each visited relation, those in its subtree whose block is not closed yet
   * @return the relation's subtree
   */
  private long findBlocks(int relation, long ancestors, long[] open) {
    long self = 1L << relation;
    long subtree = self;
    open[relation] = self;
    long unvisited;
    while ((unvisited = neighbours[relation] & ~ancestors & ~subtree) != 0) {
      int child = Long.numberOfTrailingZeros(unvisited);
      long below = findBlocks(child, ancestors | self, open);
      subtree |= below;
      if ((unionOf(neighbours, below) & ancestors) != 0) {
        open[relation] |= open[child];
      } else if (Long.bitCount(open[child]) > 1) {
        addBlock(open[child] | self);
      } else {
        belowBridges |= 1L << child;
        sideBelow[child] = below;
      }
    }
    return subtree;
  }

  private void addBlock(long members) {
    long[] hanging = new long[neighbours.length];
    boolean isClique = true;
    for (long rest = members; rest != 0; rest &= rest - 1) {
      long self = Long.lowestOneBit(rest);
      int relation = Long.numberOfTrailingZeros(self);
      hanging[relation] = reach(self, ~members | self);
      isClique &= (members & ~neighbours[relation]) == self;
    }
    blocks.add(new Block(members, hanging, isClique));
  }
}
