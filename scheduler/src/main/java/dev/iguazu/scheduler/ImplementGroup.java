package dev.iguazu.scheduler;

import dev.iguazu.algebra.Lists;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Group;
import dev.iguazu.memo.RuleMask;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Phase;
import java.util.List;

/** Fires the implementation rules on a group, once it is explored. */
final class ImplementGroup extends Job {
  private final Group group;

  ImplementGroup(Group group) {
    this.group = group;
  }

  @Override
  Step start(Worker worker) {
    await(worker.search().explore(group), worker);
    return this::fireRules;
  }

  private Step fireRules(Worker worker) {
    RuleSet rules = worker.search().options().rules();
    RuleMask won = group.claims().claim(rules.of(Phase.IMPLEMENT));
    for (Expression expression : group.expressions()) {
      RuleMask runnable = won.and(rules.candidates(Phase.IMPLEMENT, expression.operator()));
      for (int rule = runnable.first(); rule >= 0; rule = runnable.after(rule)) {
        Implementation<?> implementation = (Implementation<?>) rules.rule(rule);
        List<String> madeBy =
            Lists.concatenate(expression.madeBy(), List.of(implementation.name()));
        for (PhysicalExpression algorithm :
            worker.search().fire(implementation, rule, expression)) {
          group.addImplementation(new Group.Implemented(algorithm, madeBy));
        }
      }
    }
    return DONE;
  }

  Group group() {
    return group;
  }
}
