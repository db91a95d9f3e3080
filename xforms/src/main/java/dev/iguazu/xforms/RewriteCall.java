package dev.iguazu.xforms;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import dev.iguazu.xforms.scalar.ScalarRewrite;
import java.util.List;

/**
 * A rewrite with what the normalizer asks of it each time, worked out once. Most calls change
 * nothing, so the way to the rule must cost less than the rule does.
 */
record RewriteCall<T extends Relation>(
    int number, Rewrite<T> rule, Pattern<T> pattern, boolean isOfScalars, boolean waitsForInputs) {
  static <T extends Relation> RewriteCall<T> of(int number, Rewrite<T> rule) {
    return new RewriteCall<>(
        number, rule, rule.pattern(), rule instanceof ScalarRewrite, rule.waitsForInputs());
  }

  /**
   * Returns what the rule makes of an operator of its pattern's class: the very same one if
   * nothing.
   */
  Relation apply(Relation operator, RuleLog log) {
    if (log.isOn()) {
      List<Relation> results = rule.fire(operator, log);
      return results.isEmpty() ? operator : results.getFirst();
    }
    if (!pattern.inputs().isEmpty() && !pattern.matches(operator)) {
      return operator;
    }
    T binding = pattern.root().cast(operator);
    try {
      return rule.promise(binding) ? requireNonNull(rule.transform(binding)) : operator;
    } catch (Throwable failure) {
      throw rule.failureFrom(failure);
    }
  }
}
