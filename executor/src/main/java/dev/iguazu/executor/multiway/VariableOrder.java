package dev.iguazu.executor.multiway;

import dev.iguazu.algebra.join.DisjointSets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The order in which a join binds its variables. Those that are listed come first, in a line. The
 * rest form a forest: where the bound variables cut them into parts that share no input, each part
 * is counted by itself.
 */
final class VariableOrder {
  /** A counted variable, and the parts that remain once it is bound. */
  record Branch(int variable, List<Branch> parts) {}

  final List<Integer> listed = new ArrayList<>();
  final List<Branch> counted;
  private final List<BitSet> inputs;
  private final int[] domains;
  private final int[] ranks;
  private final BitSet bound = new BitSet();

  /**
   * Takes the variables of each input, and the number of values of each variable.
   *
   * @param wanted the variables whose values are read
   * @param last variables to list after those, each of which is in one input
   */
  VariableOrder(List<BitSet> inputs, int[] domains, BitSet wanted, BitSet last) {
    this.inputs = inputs;
    this.domains = domains;
    this.ranks = new int[domains.length];
    BitSet free = new BitSet();
    free.set(0, domains.length);
    free.andNot(last);
    do {
      listed.add(bind(best(free, wanted), free));
    } while (free.intersects(wanted));
    last.stream().forEach(variable -> listed.add(bind(variable, free)));
    counted = branchesOf(free);
  }

  /** Returns a number that is less for a variable that is bound earlier. */
  int rankOf(int variable) {
    return ranks[variable];
  }

  private int bind(int variable, BitSet free) {
    ranks[variable] = bound.cardinality();
    bound.set(variable);
    free.clear(variable);
    return variable;
  }

  /** Puts small parts first, as one without a match spares counting the others. */
  private List<Branch> branchesOf(BitSet free) {
    List<Branch> branches = new ArrayList<>();
    for (BitSet part : partsOf(free)) {
      int variable = bind(best(part, part), part);
      branches.add(new Branch(variable, branchesOf(part)));
    }
    return branches;
  }

  private List<BitSet> partsOf(BitSet free) {
    DisjointSets sets = new DisjointSets(domains.length);
    for (BitSet input : inputs) {
      int[] members = input.stream().filter(free::get).toArray();
      Arrays.stream(members).forEach(member -> sets.unite(members[0], member));
    }
    Map<Integer, BitSet> parts = new TreeMap<>();
    free.stream()
        .forEach(variable ->
            parts.computeIfAbsent(sets.find(variable), _ -> new BitSet()).set(variable));
    return parts.values().stream().sorted(Comparator.comparingInt(BitSet::cardinality)).toList();
  }

  /**
   * Takes a variable next to a bound one, so as never to cross. Of those it prefers one that leaves
   * only small parts, then the most constrained.
   */
  private int best(BitSet free, BitSet wanted) {
    return free.stream()
        .boxed()
        .max(
            Comparator.comparing((Integer variable) -> links(variable, bound) > 0)
                .thenComparingInt(variable -> wanted.get(variable) ? 1 : 0)
                .thenComparingLong(
                    variable -> links(variable, bound) - largestPartWithout(variable, free))
                .thenComparingLong(variable -> links(variable, free))
                .thenComparingInt(variable -> -domains[variable]))
        .orElseThrow();
  }

  private int largestPartWithout(int variable, BitSet free) {
    BitSet rest = (BitSet) free.clone();
    rest.clear(variable);
    return rest.isEmpty() ? 0 : partsOf(rest).getLast().cardinality();
  }

  /** Counts the inputs that a variable shares with some others. */
  private long links(int variable, BitSet others) {
    return inputs.stream()
        .filter(input ->
            input.get(variable)
                && input.stream().anyMatch(other -> other != variable && others.get(other)))
        .count();
  }
}
