package dev.iguazu.xforms;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.memo.RuleMask;
import dev.iguazu.xforms.scalar.ScalarRewrite;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies the enabled rewrites to a tree, from the top down, until none changes anything.
 *
 * <p>A rule is skipped on a tree that it has been <em>seen</em> to leave unchanged, however that
 * tree has been rebuilt since. The rewrites of expressions are skipped likewise on expressions that
 * have only moved. Nothing is assumed of a rule's output, so one that needs several passes gets
 * them. With assertions on, each skipped call is made after all, and checked.
 */
public final class Normalizer {
  private static final boolean VERIFIES = Normalizer.class.desiredAssertionStatus();

  /** Far more than the built-in rules need. Rules that undo each other reach it. */
  private static final int MOST_PASSES = 100_000;

  private final RuleSet rules;
  private final RuleLog log;
  private final Watch watch;
  private final Shapes shapes = new Shapes();
  private final List<RuleSet.Numbered<ScalarRewrite>> scalarRules;
  private final Set<Scalar> settledScalars = Collections.newSetFromMap(new IdentityHashMap<>());
  private @Nullable Rule lastRule;

  private Normalizer(RuleSet rules, RuleLog log, Watch watch) {
    this.rules = rules;
    this.log = log;
    this.watch = watch;
    this.scalarRules = rules.all(ScalarRewrite.class);
  }

  public static Relation normalize(Relation tree, RuleSet rules, RuleLog log, Watch watch) {
    return new Normalizer(rules, log, watch).settle(tree);
  }

  private Relation settle(Relation tree) {
    Relation current = tree;
    for (int passes = 0; passes < MOST_PASSES; passes++) {
      watch.check();
      Shapes.Shape shape = shapes.of(current);
      Relation next = rewriteRoot(current, shape);
      if (Lists.same(next, current) && !shape.hasSettledInputs) {
        next = current.mapInputs(this::settle);
        shape.hasSettledInputs = Lists.same(next, current);
      }
      if (Lists.same(next, current)) {
        return current;
      }
      current = next;
    }
    throw PlanningException.fault(
        "the rewrites do not end: one operator was changed "
            + MOST_PASSES
            + " times, last by "
            + requireNonNull(lastRule).name());
  }

  /** Returns the result of the first rule that changes the root. */
  private Relation rewriteRoot(Relation tree, Shapes.Shape shape) {
    BitSet unchangedBy = shape.unchangedBy;
    List<Scalar> unsettled = shape.hasSettledScalars ? List.of() : unsettledIn(tree);
    if (unsettled.isEmpty() && !shape.hasSettledScalars) {
      scalarRules.forEach(each -> unchangedBy.set(each.number()));
    }
    Relation result = fireFirst(tree, unchangedBy);
    shape.hasSettledScalars = true;
    for (int i = 0; i < scalarRules.size(); i++) {
      shape.hasSettledScalars &= unchangedBy.get(scalarRules.get(i).number());
    }
    if (shape.hasSettledScalars) {
      settledScalars.addAll(unsettled);
    }
    return result;
  }

  private List<Scalar> unsettledIn(Relation operator) {
    List<Scalar> unsettled = new ArrayList<>();
    // Unlike a list of its scalars, this leaves out the keys and fields.
    operator.mapScalars(scalar -> {
      if (!(scalar instanceof Column || settledScalars.contains(scalar))) {
        unsettled.add(scalar);
      }
      return scalar;
    });
    return unsettled;
  }

  private Relation fireFirst(Relation tree, BitSet unchangedBy) {
    RuleMask candidates = rules.candidates(Phase.NORMALIZE, tree);
    for (int number = candidates.first(); number >= 0; number = candidates.after(number)) {
      if (!unchangedBy.get(number)) {
        List<Relation> results = rules.rewrite(number).fire(tree, log);
        if (!results.isEmpty()) {
          lastRule = rules.rewrite(number);
          return results.getFirst();
        }
        unchangedBy.set(number);
      } else if (VERIFIES || log.isOn()) {
        skip(rules.rewrite(number), tree);
      }
    }
    return tree;
  }

  private void skip(Rewrite<?> rule, Relation tree) {
    log.countSkipped(rule);
    if (VERIFIES && !rule.fire(tree, RuleLog.OFF).isEmpty()) {
      throw new IllegalStateException(rule.name() + " changes a tree that it once left alone");
    }
  }
}
