package dev.iguazu.xforms.rule;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.RuleLog;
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

  /**
   * Returns what the rule makes of the promising bindings at an operator. A failure names the rule.
   *
   * @hidden
   */
  default List<R> fire(Relation operator, RuleLog log) {
    long start = log.start();
    try {
      List<T> bindings = pattern().bindings(operator);
      List<R> results = List.of();
      for (int i = 0; i < bindings.size(); i++) {
        T binding = bindings.get(i);
        R result = promise(binding) ? transform(binding) : null;
        if (result != null && !Lists.same(result, binding)) {
          results =
              results.isEmpty() ? List.of(result) : Lists.concatenate(results, List.of(result));
          if (log.traces(this)) {
            log.trace(this, binding, shown(result));
          }
        }
      }
      log.count(this, bindings.size(), results.size(), start);
      return results;
    } catch (Throwable failure) {
      throw failureFrom(failure);
    }
  }

  /**
   * Returns what to throw for something that the rule has thrown.
   *
   * @hidden
   */
  default IguazuException failureFrom(Throwable thrown) {
    return thrown instanceof IguazuException known
        ? known
        : PlanningException.blaming("rule " + name(), thrown);
  }

  private static Object shown(Object result) {
    PhysicalExpression.Candidate candidate =
        result instanceof PhysicalExpression algorithm ? algorithm.deliver(Ordering.ANY) : null;
    return candidate == null ? result : candidate.operator();
  }
}
