package dev.iguazu.xforms;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.memo.RuleMask;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Applies the enabled rewrites to a tree, from the top down, until none changes anything. */
public final class Normalizer {
  private final RuleSet rules;
  // Subtrees that every rule has been seen to leave alone.
  private final Set<Relation> settled = Collections.newSetFromMap(new IdentityHashMap<>());

  private Normalizer(RuleSet rules) {
    this.rules = rules;
  }

  public static Relation normalize(Relation tree, RuleSet rules) {
    return new Normalizer(rules).settle(tree);
  }

  private Relation settle(Relation tree) {
    Relation current = tree;
    while (!settled.contains(current)) {
      Relation next = rewriteRoot(current);
      if (Lists.same(next, current)) {
        next = current.mapInputs(this::settle);
      }
      if (Lists.same(next, current)) {
        settled.add(current);
      }
      current = next;
    }
    return current;
  }

  /** Returns the result of the first rule that changes the root. */
  private Relation rewriteRoot(Relation tree) {
    RuleMask candidates = rules.candidates(Phase.NORMALIZE, tree);
    for (int rule = candidates.first(); rule >= 0; rule = candidates.after(rule)) {
      for (Relation result : ((Rewrite<?>) rules.rule(rule)).fire(tree)) {
        if (!Lists.same(result, tree)) {
          return result;
        }
      }
    }
    return tree;
  }
}
