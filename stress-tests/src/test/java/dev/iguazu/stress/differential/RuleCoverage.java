package dev.iguazu.stress.differential;

import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.planner.Plan;
import dev.iguazu.scheduler.Inspection;
import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.TargetRules;
import dev.iguazu.xforms.join.JoinTransformation;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import java.util.Set;
import java.util.TreeSet;

/** The rules that have yet to fire, and those that have yet to make part of a plan that runs. */
final class RuleCoverage {
  private final Set<String> neverFired = new TreeSet<>();
  private final Set<String> neverRan = new TreeSet<>();

  RuleCoverage() {
    for (Rule rule : RuleCatalogue.STANDARD.rules()) {
      // A refinement needs a rare shape and a lucky cost, so RefinedPlansTest sees to those.
      if (rule.phase() == Phase.REFINE || !TargetRules.suit(Target.LOCAL, rule)) {
        continue;
      }
      neverFired.add(rule.name());
      // A lowering or a rewrite has no rival, and a plan names only the search that reordered it.
      if (rule.phase() != Phase.LOWER
          && rule.phase() != Phase.NORMALIZE
          && !(rule instanceof JoinTransformation)) {
        neverRan.add(rule.name());
      }
    }
  }

  /** Counting firings takes time, so it stops once every rule has fired. */
  Inspection inspection() {
    return new Inspection(!neverFired.isEmpty(), Set.of(), false);
  }

  void add(Plan executed) {
    executed.report().tallies().stream()
        .filter(tally -> tally.alternatives() > 0)
        .forEach(tally -> neverFired.remove(tally.rule()));
    add(executed.root());
  }

  private void add(PlanNode node) {
    node.madeBy().forEach(neverRan::remove);
    node.inputs().forEach(this::add);
  }

  Set<String> neverFired() {
    return neverFired;
  }

  Set<String> neverRan() {
    return neverRan;
  }
}
