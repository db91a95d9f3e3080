package dev.iguazu.xforms.joinsearch;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.algebra.join.InputAliases;
import dev.iguazu.algebra.join.RelationSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a query's hints ask of one join graph. It leaves out those that are for another, or cannot
 * be followed.
 */
final class JoinHints {
  /** The methods that a set may be joined by, and the relations on its left, if they are fixed. */
  record Demand(JoinMethods methods, @Nullable RelationSet left) {}

  private final JoinSpace space;
  private final InputAliases aliases;
  private final Map<RelationSet, Demand> demands = new HashMap<>();
  // Between them they hold each relation once.
  private final Map<RelationSet, JoinTree> trees = new HashMap<>();

  JoinHints(List<Hint> hints, JoinSpace space) {
    this.space = space;
    this.aliases =
        new InputAliases(
            IntStream.range(0, space.size())
                .mapToObj(relation -> space.input(relation).relations())
                .toList());
    for (int relation = 0; relation < space.size(); relation++) {
      trees.put(RelationSet.of(relation), new JoinTree(relation, space.input(relation).rows()));
    }
    for (Hint hint : hints) {
      if (hint instanceof Hint.Leading leading) {
        leading
            .joins()
            .forEach(join ->
                join(
                    aliases.exactly(leading.left(join)),
                    aliases.exactly(leading.right(join)),
                    leading.isDirected()));
      } else if (hint instanceof Hint.Method method) {
        restrict(aliases.exactly(method.aliases()), method);
      }
    }
  }

  /** Returns the joins that are fixed, and the relations that are in none. */
  List<JoinTree> trees() {
    return trees.values().stream().sorted(Comparator.comparingInt(tree -> tree.first)).toList();
  }

  @Nullable Demand on(RelationSet set) {
    return demands.get(set);
  }

  private void join(@Nullable RelationSet left, @Nullable RelationSet right, boolean isDirected) {
    if (left == null
        || right == null
        || !trees.containsKey(left)
        || !trees.containsKey(right)
        || space.conflicts().admit(left, right) == null) {
      return;
    }
    RelationSet both = left.union(right);
    double rows = space.estimator().newRunningJoin().rowsOf(both);
    trees.put(
        both,
        new JoinTree(
            requireNonNull(trees.remove(left)), requireNonNull(trees.remove(right)), rows, 0));
    if (isDirected) {
      demands.put(both, new Demand(soFar(both).methods, left));
    }
  }

  private void restrict(@Nullable RelationSet set, Hint.Method hint) {
    if (set != null) {
      demands.put(set, new Demand(soFar(set).methods.allowedBy(hint), soFar(set).left));
    }
  }

  private Demand soFar(RelationSet set) {
    return demands.getOrDefault(set, new Demand(space.methods(), null));
  }
}
