package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.memo.JoinPair;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.RuleSet.Numbered;
import dev.iguazu.xforms.join.CommuteJoin;
import dev.iguazu.xforms.join.JoinAlgorithm;
import dev.iguazu.xforms.join.LeftJoinToRightJoin;
import dev.iguazu.xforms.order.EnforceSort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The enabled ways to carry out one join, and what each costs. */
final class JoinMethods {
  final CostModel model;

  /** The algorithms that take their inputs in any order, and their rule numbers. */
  final JoinAlgorithm[] unsorted;

  final int[] unsortedRules;
  final @Nullable Numbered<JoinAlgorithm> merge;
  final @Nullable CommuteJoin commute;
  final @Nullable EnforceSort sort;

  private final RuleSet rules;
  private final List<Numbered<JoinAlgorithm>> all;
  private final boolean swapsOuterJoins;
  private final boolean joinsWithoutKeys;

  JoinMethods(RuleSet rules, CostModel model) {
    this(rules, model, rules.all(JoinAlgorithm.class));
  }

  private JoinMethods(RuleSet rules, CostModel model, List<Numbered<JoinAlgorithm>> all) {
    this.all = all;
    this.rules = rules;
    this.model = model;
    this.swapsOuterJoins = rules.find(LeftJoinToRightJoin.class).isPresent();
    List<Numbered<JoinAlgorithm>> others = new ArrayList<>();
    Numbered<JoinAlgorithm> merging = null;
    boolean loops = false;
    for (Numbered<JoinAlgorithm> algorithm : all) {
      if (!algorithm.rule().supports(JoinKind.INNER)
          || algorithm.rule().needs() == JoinAlgorithm.Needs.INDEX) {
        continue;
      }
      if (algorithm.rule().needs() == JoinAlgorithm.Needs.SORTED_KEYS) {
        merging = algorithm;
      } else {
        others.add(algorithm);
        loops |= algorithm.rule().needs() == JoinAlgorithm.Needs.NOTHING;
      }
    }
    joinsWithoutKeys = loops;
    unsorted = new JoinAlgorithm[others.size()];
    unsortedRules = new int[others.size()];
    Arrays.setAll(unsorted, i -> others.get(i).rule());
    Arrays.setAll(unsortedRules, i -> others.get(i).number());
    commute = rules.ifEnabled(CommuteJoin.class);
    sort = rules.ifEnabled(EnforceSort.class);
    // No input arrives sorted, so without sorting there is nothing to merge.
    merge = sort == null ? null : merging;
  }

  List<Numbered<JoinAlgorithm>> all() {
    return all;
  }

  JoinMethods allowedBy(Hint.Method hint) {
    return new JoinMethods(
        rules,
        model,
        all.stream()
            .filter(algorithm ->
                hint.allows(
                    switch (algorithm.rule().needs()) {
                      case KEYS -> Hint.Algorithm.HASH;
                      case SORTED_KEYS -> Hint.Algorithm.MERGE;
                      case NOTHING, INDEX -> Hint.Algorithm.NESTED_LOOP;
                    }))
            .toList());
  }

  /** Whether a join that is not inner may be swapped to give this kind. */
  boolean maySwap(JoinKind result) {
    return result == JoinKind.FULL ? commute != null : swapsOuterJoins;
  }

  JoinAlgorithm algorithmOf(long winningPair) {
    return (JoinAlgorithm) rules.rule(JoinPair.rule(winningPair));
  }

  /** Whether some algorithm takes an inner join that has no key. */
  boolean joinsWithoutKeys() {
    return joinsWithoutKeys;
  }

  /**
   * Prices a join roughly, as if it hashed its smaller side, or looped over it for want of a key.
   */
  double roughCost(double oneRows, double otherRows, double rows, boolean hasKey) {
    double streamed = oneRows < otherRows ? otherRows : oneRows;
    double kept = oneRows < otherRows ? oneRows : otherRows;
    return hasKey
        ? model.hashJoin(streamed, kept, rows)
        : joinsWithoutKeys ? model.nestedLoopJoin(streamed, kept, rows) : Double.POSITIVE_INFINITY;
  }

  /** Returns the cost of sorting for a merge join; infinite if there can be none. */
  double sortCost(double rows) {
    return merge == null ? Double.POSITIVE_INFINITY : model.sort(rows);
  }

  /** Returns the cost of a merge join with its sides as given. */
  double mergeCost(double leftRows, double rightRows, double rows) {
    return merge == null
        ? Double.POSITIVE_INFINITY
        : merge.rule().cost(model, leftRows, rightRows, rows);
  }

  /** Returns the cost of a merge join with its sides whichever way round is cheaper and allowed. */
  double leastMergeCost(double oneRows, double otherRows, double rows) {
    double cost = mergeCost(oneRows, otherRows, rows);
    return commute == null ? cost : Math.min(cost, mergeCost(otherRows, oneRows, rows));
  }
}
