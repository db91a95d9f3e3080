package dev.iguazu.xforms;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Relation;
import java.util.ArrayList;
import java.util.List;

/**
 * A rule that turns each binding of a pattern into something equivalent.
 *
 * @param <T> the operator at the pattern's root
 * @param <R> what the rule makes of it
 */
public sealed interface PatternRule<T extends Relation, R> extends Rule
    permits Rewrite, Exploration, Implementation {

  Pattern<T> pattern();

  /** Returns whether a binding is worth transforming. This should be cheap. */
  default boolean promise(T binding) {
    return true;
  }

  R transform(T binding);

  /** Transforms each promising binding at an operator. A failure names the rule. */
  default List<R> fire(Relation operator) {
    try {
      List<R> results = new ArrayList<>(1);
      for (T binding : pattern().bindings(operator)) {
        if (promise(binding)) {
          results.add(transform(binding));
        }
      }
      return results;
    } catch (RuntimeException e) {
      throw new PlanningException("rule " + name() + " failed: " + e, e);
    }
  }
}
