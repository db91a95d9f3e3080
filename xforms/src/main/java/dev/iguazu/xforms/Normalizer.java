package dev.iguazu.xforms;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.memo.RuleMask;
import java.util.BitSet;
import java.util.List;

/**
 * Applies the enabled rewrites to a tree, from the top down, until none changes anything.
 *
 * <p>A rule is skipped on a tree that it has been <em>seen</em> to leave unchanged, however that
 * tree has been rebuilt since. Nothing is assumed of a rule's output, so one that needs several
 * passes gets them. With assertions on, each skipped call is made after all, and checked.
 */
public final class Normalizer {
  private static final boolean VERIFIES = Normalizer.class.desiredAssertionStatus();

  /** Far more than the built-in rules need. Rules that undo each other reach it. */
  private static final int MOST_PASSES = 100_000;

  private final RuleSet rules;
  private final RuleLog log;
  private final Watch watch;
  private final Shapes shapes = new Shapes();
  private String lastRule = "";

  private Normalizer(RuleSet rules, RuleLog log, Watch watch) {
    this.rules = rules;
    this.log = log;
    this.watch = watch;
  }

  public static Relation normalize(Relation tree, RuleSet rules, RuleLog log, Watch watch) {
    return new Normalizer(rules, log, watch).settle(tree);
  }

  private Relation settle(Relation tree) {
    Relation current = tree;
    for (int passes = 0; passes < MOST_PASSES; passes++) {
      watch.check();
      Shapes.Shape shape = shapes.of(current);
      Relation next = rewriteRoot(current, shape.unchangedBy);
      if (Lists.same(next, current) && !shape.hasSettledInputs) {
        next = current.mapInputs(this::settle);
        shape.hasSettledInputs = Lists.same(next, current);
      }
      if (Lists.same(next, current)) {
        return current;
      }
      current = next;
    }
    throw new PlanningException(
        "the rewrites do not end: one operator was changed "
            + MOST_PASSES
            + " times, last by "
            + lastRule);
  }

  /** Returns the result of the first rule that changes the root. */
  private Relation rewriteRoot(Relation tree, BitSet unchangedBy) {
    RuleMask candidates = rules.candidates(Phase.NORMALIZE, tree);
    for (int number = candidates.first(); number >= 0; number = candidates.after(number)) {
      Rewrite<?> rule = (Rewrite<?>) rules.rule(number);
      if (unchangedBy.get(number)) {
        log.countSkipped(rule);
        if (VERIFIES && !rule.fire(tree, RuleLog.OFF).isEmpty()) {
          throw new IllegalStateException(rule.name() + " changes a tree that it once left alone");
        }
        continue;
      }
      List<Relation> results = rule.fire(tree, log);
      if (!results.isEmpty()) {
        lastRule = rule.name();
        return results.getFirst();
      }
      unchangedBy.set(number);
    }
    return tree;
  }
}
