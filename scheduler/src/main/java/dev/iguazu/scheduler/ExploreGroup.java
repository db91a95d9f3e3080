package dev.iguazu.scheduler;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Group;
import dev.iguazu.memo.RuleMask;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Phase;
import java.util.List;

/**
 * Fires the exploration rules on each expression of a group, those that they add included. Inputs
 * are explored first, so that a pattern that looks into them sees all that they will ever hold.
 */
final class ExploreGroup extends Job {
  private final Group group;
  private int explored;

  ExploreGroup(Group group) {
    this.group = group;
  }

  @Override
  Step start(Worker worker) {
    if (explored == group.expressions().size()) {
      return DONE;
    }
    for (Group input : group.expressions().get(explored).inputs()) {
      await(worker.search().explore(input), worker);
    }
    return this::fireRules;
  }

  private Step fireRules(Worker worker) {
    Expression expression = group.expressions().get(explored++);
    RuleSet rules = worker.search().options().rules();
    RuleMask won =
        expression.claims().claim(rules.candidates(Phase.EXPLORE, expression.operator()));
    for (int rule = won.first(); rule >= 0; rule = won.after(rule)) {
      Exploration<?> exploration = (Exploration<?>) rules.rule(rule);
      for (Relation tree : worker.search().fire(exploration, rule, expression)) {
        worker
            .search()
            .addAlternative(
                group, tree, Lists.concatenate(expression.madeBy(), List.of(exploration.name())));
      }
    }
    return this::start;
  }

  Group group() {
    return group;
  }
}
