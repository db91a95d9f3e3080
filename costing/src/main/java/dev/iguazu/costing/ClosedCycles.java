package dev.iguazu.costing;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.join.DisjointSets;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.statistics.Estimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Corrects for the equalities that close short cycles of a join graph. Rows that a path of keys
 * links already agree in one more key far more often than chance has it: friends of friends are
 * friends. Taking all as independent would make any cyclic join one row.
 */
final class ClosedCycles {
  /** Beyond so many relations, the ends of a path have little to do with each other. */
  private static final int LONGEST = 8;

  /**
   * Columns with no more values, such as countries or grades, are taken as independent after all.
   */
  private static final double FEW_VALUES = 25;

  /**
   * Where every relation is next to every other, a few cycles for each say all that can be said.
   */
  private static final int MOST_PER_RELATION = 3;

  /** The power of what closing a cycle takes that is given back. */
  private static final double ALONE = 0.5;

  /**
   * Likewise next to another cycle: rows that close one are in a cluster, where most are closed.
   */
  private static final double CLUSTERED = 0.9;

  /**
   * A class of equal columns.
   *
   * @param values the most values that one of them has
   * @param share the logarithm of what one more member multiplies their join by, on average
   */
  record Link(RelationSet members, double values, long share) {}

  /** How a search came to a relation, and the link by which it left its start. */
  private record Step(int from, Link first) {}

  private final List<Estimate> inputs;
  private final List<List<Link>> linksOf = new ArrayList<>();
  private final List<JoinFactor> corrections = new ArrayList<>();
  private final BitSet inCycles = new BitSet();

  private ClosedCycles(List<Estimate> inputs) {
    this.inputs = inputs;
    inputs.forEach(input -> linksOf.add(new ArrayList<>(2)));
  }

  /**
   * Takes the classes with the most values first, so that the weakest of a cycle is the one that
   * closes it.
   */
  static List<JoinFactor> correctionsFor(List<Link> links, List<Estimate> inputs) {
    ClosedCycles cycles = new ClosedCycles(inputs);
    DisjointSets connected = new DisjointSets(inputs.size());
    for (Link link : links.stream().sorted((a, b) -> Double.compare(b.values, a.values)).toList()) {
      RelationSet earlier = RelationSet.EMPTY;
      RelationSet members = link.members;
      for (int member = members.first(); member >= 0; member = members.after(member)) {
        if (!earlier.isEmpty()
            && !connected.unite(members.first(), member)
            && link.values > FEW_VALUES
            && cycles.corrections.size() < MOST_PER_RELATION * inputs.size()) {
          cycles.close(member, earlier, link);
        }
        earlier = earlier.union(RelationSet.of(member));
      }
      members.forEach(member -> cycles.linksOf.get(member).add(link));
    }
    return cycles.corrections;
  }

  /** Looks for the shortest path that a link makes a cycle of. */
  private void close(int start, RelationSet goals, Link closing) {
    Map<Integer, Step> steps = new HashMap<>(Map.of(start, new Step(start, closing)));
    List<Integer> frontier = List.of(start);
    for (int length = 2; length <= LONGEST; length++) {
      List<Integer> next = new ArrayList<>();
      for (int relation : frontier) {
        for (Link link : linksOf.get(relation)) {
          Step step =
              new Step(
                  relation, relation == start ? link : requireNonNull(steps.get(relation)).first);
          for (int other = link.members.first(); other >= 0; other = link.members.after(other)) {
            if (steps.putIfAbsent(other, step) != null) {
              continue;
            }
            if (goals.contains(other)) {
              int[] cycle =
                  IntStream.iterate(other, at -> requireNonNull(steps.get(at)).from)
                      .limit(length)
                      .toArray();
              correct(
                  cycle,
                  Logarithms.of(inputs.get(start).rows()) + step.first.share + closing.share,
                  closing);
              return;
            }
            next.add(other);
          }
        }
      }
      frontier = next;
    }
  }

  /** Takes the share of the other relations' rows that the last one would leave by chance. */
  private void correct(int[] cycle, long left, Link closing) {
    long taken = Math.min(-left, Logarithms.of(closing.values / FEW_VALUES));
    if (taken > 0) {
      double power = Arrays.stream(cycle).anyMatch(inCycles::get) ? CLUSTERED : ALONE;
      corrections.add(new JoinFactor.Share(cycle, Math.round(power * (double) taken)));
      Arrays.stream(cycle).forEach(inCycles::set);
    }
  }
}
