package dev.iguazu.scheduler;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Group;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.memo.goal.PhysicalExpression.Candidate;
import dev.iguazu.xforms.order.EnforceSort;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the winner of a goal among the group's algorithms, its join orders and a sort. They are
 * offered in a fixed order, after all their inputs are known, so a tie always falls the same way.
 */
final class OptimizeGoal extends Job {
  private final Group group;
  private final Ordering required;

  private record Option(Candidate candidate, List<String> madeBy) {}

  private final List<Option> options = new ArrayList<>();
  private final List<OrderJoins> joins = new ArrayList<>();

  OptimizeGoal(Goal goal) {
    this.group = goal.group();
    this.required = goal.ordering();
  }

  @Override
  Step start(Worker worker) {
    await(worker.search().implement(group), worker);
    return this::optimizeInputs;
  }

  private Step optimizeInputs(Worker worker) {
    Search search = worker.search();
    for (Group.Implemented implementation : group.implementations()) {
      Candidate candidate = implementation.algorithm().deliver(required);
      if (candidate != null) {
        options.add(new Option(candidate, implementation.madeBy()));
        candidate.inputs().forEach(input -> await(search.optimize(input), worker));
      }
    }
    for (Expression expression : group.expressions()) {
      if (expression.isJoin()) {
        joins.add(search.orderJoins(expression));
        await(joins.getLast(), worker);
      }
    }
    if (!required.isAny()) {
      await(search.optimize(new Goal(group, Ordering.ANY)), worker);
    }
    return this::chooseWinner;
  }

  private Step chooseWinner(Worker worker) {
    Search search = worker.search();
    options.forEach(option -> offer(plan(option.candidate, option.madeBy, search)));
    joins.forEach(join -> offer(join.plan(required)));
    if (!required.isAny()) {
      offer(sorted(search));
    }
    return DONE;
  }

  private void offer(@Nullable PlanNode plan) {
    if (plan != null) {
      group.offer(required, plan);
    }
  }

  private @Nullable PlanNode plan(Candidate candidate, List<String> madeBy, Search search) {
    List<PlanNode> inputs = new ArrayList<>();
    double inputCost = 0;
    double inputRows = 0;
    for (Goal goal : candidate.inputs()) {
      PlanNode input = goal.winner();
      if (input == null) {
        return null;
      }
      inputs.add(input);
      inputCost += input.cost();
      inputRows += input.rows();
    }
    if (candidate.operator() instanceof PhysicalOperator.TableScan scan) {
      inputRows = search.estimator().rowsOf(scan.table());
    }
    double rows = group.estimate().rows();
    double cost = search.options().costModel().other(candidate.operator(), inputRows, rows);
    return new PlanNode(
        candidate.operator(), inputs, group.columns(), rows, inputCost + cost, madeBy);
  }

  private @Nullable PlanNode sorted(Search search) {
    PlanNode unsorted = group.winner(Ordering.ANY);
    EnforceSort sort = search.options().rules().ifEnabled(EnforceSort.class);
    if (unsorted == null || sort == null) {
      return null;
    }
    long start = search.log().start();
    return search
        .log()
        .fired(sort, group, sort.enforce(required, unsorted, search.options().costModel()), start);
  }
}
