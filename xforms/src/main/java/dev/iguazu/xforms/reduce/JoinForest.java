package dev.iguazu.xforms.reduce;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.xforms.reduce.JoinRegion.Input;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of a region as trees, found by removing ears (Graham; Yu and Özsoyoğlu). An ear shares
 * with the rest only variables that one other input has, and becomes that one's child. What remains
 * is the core: a single root if the joins are acyclic, and else their cycles.
 */
final class JoinForest {
  /** A child, and the equalities that join it to its parent, which is on their left. */
  record Ear(Input input, List<Comparison> keys) {
    List<Column> ownKeys() {
      return Lists.map(keys, key -> (Column) key.right());
    }

    boolean isUnique() {
      return input.isUniqueOn(ownKeys());
    }
  }

  final List<Input> core;
  private final Map<Input, List<Ear>> children = new HashMap<>();
  private final Map<Integer, Integer> holders = new HashMap<>();
  private final @Nullable Input root;

  /** Takes an input that is to stay in the core, if there is one. */
  JoinForest(JoinRegion region, @Nullable Input root) {
    this.root = root;
    this.core = new ArrayList<>(region.inputs);
    core.sort(Comparator.comparingDouble(input -> input.plan().rows()));
    core.forEach(input ->
        input.keys().keySet().forEach(variable -> holders.merge(variable, 1, Integer::sum)));
    for (int before = 0; before != core.size(); ) {
      before = core.size();
      List.copyOf(core).forEach(this::removeIfEar);
    }
  }

  private void removeIfEar(Input input) {
    List<Integer> shared = new ArrayList<>(input.keys().keySet());
    shared.removeIf(variable -> holders.getOrDefault(variable, 0) < 2);
    Input parent = input.equals(root) || shared.isEmpty() ? null : parentOf(input, shared);
    if (parent != null) {
      core.remove(input);
      input.keys().keySet().forEach(variable -> holders.merge(variable, -1, Integer::sum));
      List<Comparison> keys =
          Lists.map(
              shared,
              variable ->
                  Comparison.equal(
                      requireNonNull(parent.keys().get(variable)),
                      requireNonNull(input.keys().get(variable))));
      children.computeIfAbsent(parent, unused -> new ArrayList<>()).add(new Ear(input, keys));
    }
  }

  /** Prefers the root, to which a column then need not be carried through others. */
  private @Nullable Input parentOf(Input ear, List<Integer> shared) {
    if (root != null && root.keys().keySet().containsAll(shared)) {
      return root;
    }
    for (Input other : core) {
      if (!other.equals(ear) && other.keys().keySet().containsAll(shared)) {
        return other;
      }
    }
    return null;
  }

  List<Ear> childrenOf(Input parent) {
    return children.getOrDefault(parent, List.of());
  }

  boolean isAcyclic() {
    return core.size() == 1;
  }

  /** Whether some row may meet several rows of a child. */
  boolean mayFanOut() {
    return Lists.any(children.values(), ears -> !Lists.all(ears, Ear::isUnique));
  }
}
