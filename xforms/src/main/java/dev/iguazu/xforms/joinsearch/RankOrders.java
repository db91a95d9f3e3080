package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.DisjointSets;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.costing.RunningJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import org.agrona.collections.IntArrayList;

/**
 * IKKBZ: the best left-deep order of a fragment's items from a given first one. It is optimal for
 * C_out on a graph without cycles; of any other it sees only the most selective spanning tree.
 * Immutable.
 */
public final class RankOrders {
  /** An order of all the items, and its C_out as a left-deep tree along the spanning tree. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  public record Line(int[] items, double cost) {}

  /** An edge of the spanning tree, and what following it multiplies the rows by. */
  private record Link(int to, double growth) {}

  private record Edge(int one, int other, int urgency, double selectivity, double rows) {}

  private record Ranked(double rank, int item, int length) implements Comparable<Ranked> {
    @Override
    public int compareTo(Ranked other) {
      int order = Double.compare(rank, other.rank);
      return order != 0 ? order : Integer.compare(item, other.item);
    }
  }

  /** Keeps products of many growths finite. */
  private static final double LARGEST = 1e150;

  private static final int MOST_BITS_OF_DISTORTION = 24;

  private static final int WORK_PER_ITEM = 5;

  private final Fragment fragment;
  private final List<Edge> edges;
  private final List<List<Link>> links = new ArrayList<>();

  public RankOrders(Fragment fragment) {
    this(fragment, edgesOf(fragment), () -> 1);
  }

  private RankOrders(Fragment fragment, List<Edge> edges, DoubleSupplier distortion) {
    this.fragment = fragment;
    this.edges = edges;
    for (int item = 0; item < fragment.size(); item++) {
      links.add(new ArrayList<>(2));
    }
    List<Edge> bestFirst =
        new ArrayList<>(
            Lists.map(
                edges,
                edge ->
                    new Edge(
                        edge.one,
                        edge.other,
                        edge.urgency,
                        edge.selectivity * distortion.getAsDouble(),
                        edge.rows)));
    bestFirst.sort((a, b) ->
        a.urgency != b.urgency
            ? a.urgency - b.urgency
            : Double.compare(a.selectivity, b.selectivity));
    DisjointSets joined = new DisjointSets(fragment.size());
    for (Edge edge : bestFirst) {
      if (joined.unite(edge.one, edge.other)) {
        links.get(edge.one).add(new Link(edge.other, edge.rows / rowsOf(fragment, edge.one)));
        links.get(edge.other).add(new Link(edge.one, edge.rows / rowsOf(fragment, edge.other)));
      }
    }
  }

  /** Returns what making a line counts for, in the units of {@link LinearizedSearch#work}. */
  public long workPerLine() {
    return (long) WORK_PER_ITEM * fragment.size();
  }

  boolean hasCycle() {
    return edges.size() >= fragment.size();
  }

  /** Returns the orders of a spanning tree that chance has a say in. */
  RankOrders respanned(SplittableRandom random) {
    return new RankOrders(
        fragment, edges, () -> Math.scalb(1.0, random.nextInt(MOST_BITS_OF_DISTORTION)));
  }

  /** Lists the items that an order can start with, the smallest first. */
  public List<Integer> starts() {
    List<Integer> starts = new ArrayList<>();
    for (int item = 0; item < fragment.size(); item++) {
      if (fragment.parts[item].isAnchored()) {
        starts.add(item);
      }
    }
    starts.sort((a, b) -> Double.compare(rowsOf(fragment, a), rowsOf(fragment, b)));
    return starts;
  }

  /**
   * Each item begins as a run of its own. The run of the least rank, which shrinks the rows most
   * for its cost, is best taken as soon as it can be: so it is appended to the run that has its
   * parent.
   */
  public Line from(int start) {
    int size = fragment.size();
    int[] parents = new int[size];
    double[] growths = new double[size];
    orient(start, parents, growths);
    growths[start] = rowsOf(fragment, start);
    double[] costs = growths.clone();
    costs[start] = 0;
    int[] next = new int[size];
    int[] last = new int[size];
    int[] lengths = new int[size];
    PriorityQueue<Ranked> runs = new PriorityQueue<>(size);
    for (int item = 0; item < size; item++) {
      last[item] = item;
      lengths[item] = 1;
      if (item != start) {
        runs.add(new Ranked((growths[item] - 1) / costs[item], item, 1));
      }
    }
    DisjointSets heads = new DisjointSets(size);
    for (Ranked run = runs.poll(); run != null; run = runs.poll()) {
      if (run.length == lengths[run.item]) {
        int head = heads.find(parents[run.item]);
        heads.unite(head, run.item);
        next[last[head]] = run.item;
        last[head] = last[run.item];
        lengths[head] += run.length;
        costs[head] = Math.min(LARGEST, costs[head] + growths[head] * costs[run.item]);
        growths[head] = Math.min(LARGEST, growths[head] * growths[run.item]);
        if (head != start) {
          runs.add(new Ranked((growths[head] - 1) / costs[head], head, lengths[head]));
        }
      }
    }
    int[] order = new int[size];
    for (int i = 0, item = start; i < size; i++, item = next[item]) {
      order[i] = item;
    }
    return new Line(fragment.allAreInner ? order : admissible(order), costs[start]);
  }

  private void orient(int start, int[] parents, double[] growths) {
    int[] reached = new int[parents.length];
    reached[0] = start;
    parents[start] = start;
    for (int done = 0, count = 1; done < count; done++) {
      int item = reached[done];
      for (Link link : links.get(item)) {
        if (link.to != parents[item]) {
          parents[link.to] = item;
          growths[link.to] = Math.max(1 / LARGEST, link.growth);
          reached[count++] = link.to;
        }
      }
    }
  }

  /**
   * Puts off each item until it is next to the earlier ones and the conflict detector admits it.
   */
  private int[] admissible(int[] order) {
    IntArrayList taken = new IntArrayList();
    List<Integer> waiting = new ArrayList<>();
    boolean[] isNear = new boolean[order.length];
    RelationSet joined = RelationSet.EMPTY;
    for (int arrival : order) {
      waiting.addFirst(arrival);
      for (int i = 0; i < waiting.size(); i++) {
        int item = waiting.get(i);
        if (taken.isEmpty() || (isNear[item] && fragment.admits(joined, fragment.sets[item]))) {
          taken.addInt(waiting.remove(/* index */ i));
          joined = joined.union(fragment.sets[item]);
          for (int edge : fragment.edges[item]) {
            isNear[JoinEdges.neighbour(edge)] = true;
          }
          i = -1;
        }
      }
    }
    taken.addAll(waiting);
    return taken.toIntArray();
  }

  /**
   * The inner join is spanned first, and then each attached item by an edge that it can join on.
   */
  private static List<Edge> edgesOf(Fragment fragment) {
    List<Edge> edges = new ArrayList<>();
    RunningJoin running = fragment.space.estimator().newRunningJoin();
    for (int one = 0; one < fragment.size(); one++) {
      running.clear();
      running.add(fragment.parts[one]);
      for (int edge : fragment.edges[one]) {
        int other = JoinEdges.neighbour(edge);
        if (other > one) {
          boolean isInner = fragment.parts[one].isAnchored() && fragment.parts[other].isAnchored();
          int urgency =
              isInner ? 0 : fragment.admits(fragment.sets[one], fragment.sets[other]) ? 1 : 2;
          double rows = running.rowsWith(fragment.parts[other]);
          edges.add(
              new Edge(
                  one,
                  other,
                  urgency,
                  rows / rowsOf(fragment, one) / rowsOf(fragment, other),
                  rows));
        }
      }
    }
    return edges;
  }

  private static double rowsOf(Fragment fragment, int item) {
    return Math.max(1, fragment.items[item].rows);
  }
}
