package dev.iguazu.xforms;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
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

  private final Set<Scalar> settledScalars = Collections.newSetFromMap(new IdentityHashMap<>());
  private final UnaryOperator<Relation> settling = this::settle;
  private final List<Scalar> unsettled = new ArrayList<>();
  private final UnaryOperator<Scalar> noting = this::noteIfUnsettled;
  private @Nullable Rule lastRule;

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
      Relation next = rewriteRoot(current, shape);
      if (Lists.same(next, current) && !shape.hasSettledInputs) {
        next = current.mapInputs(settling);
        shape.hasSettledInputs = Lists.same(next, current);
        next = shape.hasSettledInputs ? rewriteRoot(current, shape) : next;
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
    unsettled.clear();
    if (!shape.hasSettledScalars) {
      // Unlike a list of its scalars, this leaves out the keys and fields.
      tree.mapScalars(noting);
      shape.hasSettledScalars = unsettled.isEmpty();
    }
    List<RewriteCall<?>> calls = rules.rewritesFor(tree);
    for (int i = 0; i < calls.size(); i++) {
      RewriteCall<?> call = calls.get(i);
      if (!call.isOfScalars() && !shape.hasSettledScalars) {
        // The rewrites of expressions come first, and have all left these alone.
        unsettled.forEach(settledScalars::add);
        shape.hasSettledScalars = true;
      }
      if (shape.unchangedBy.get(call.number()) || (call.isOfScalars() && shape.hasSettledScalars)) {
        skip(call, tree);
      } else if (shape.hasSettledInputs || !call.waitsForInputs()) {
        Relation result = call.apply(tree, log);
        if (!Lists.same(result, tree)) {
          lastRule = call.rule();
          return result;
        }
        shape.unchangedBy.set(call.number());
      }
    }
    return tree;
  }

  private Scalar noteIfUnsettled(Scalar scalar) {
    if (!(scalar instanceof Column || settledScalars.contains(scalar))) {
      unsettled.add(scalar);
    }
    return scalar;
  }

  private void skip(RewriteCall<?> call, Relation tree) {
    log.countSkipped(call.rule());
    if (VERIFIES && !Lists.same(call.apply(tree, RuleLog.OFF), tree)) {
      throw new IllegalStateException(
          call.rule().name() + " changes a tree that it once left alone");
    }
  }
}
