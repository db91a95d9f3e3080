package dev.iguazu.scheduler;

import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Goal;
import dev.iguazu.memo.Group;
import dev.iguazu.xforms.JoinOrder;
import dev.iguazu.xforms.RuleSet.Numbered;
import dev.iguazu.xforms.join.GreedyJoinOrder;
import dev.iguazu.xforms.join.JoinTreeRule;
import dev.iguazu.xforms.join.WrittenJoinOrder;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.joinsearch.JoinStage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Searches one join graph, in stages. Every goal of its group shares the result. */
final class OrderJoins extends Job {
  /** With fewer sets, exact search is over before a greedy bound could pay for itself. */
  private static final int FEWEST_SETS_TO_PRUNE = 100;

  private final Expression expression;
  private final JoinGraph graph;
  private @Nullable JoinStage lastStage;
  private boolean exact;
  private long groups;
  private long pairs;

  OrderJoins(Expression expression) {
    this.expression = expression;
    this.graph =
        expression.operator() instanceof Join join
            ? JoinGraph.of(join)
            : (JoinGraph) expression.operator();
  }

  @Override
  Step start(Worker worker) {
    for (Group input : expression.inputs()) {
      await(worker.search().optimize(new Goal(input, Ordering.ANY)), worker);
    }
    return this::runStages;
  }

  private Step runStages(Worker worker) {
    Search search = worker.search();
    SearchOptions options = search.options();
    JoinSpace space = newSpace(search);
    if (space == null) {
      return DONE;
    }
    ExactSearch exactSearch = ExactSearch.ifWanted(space, search);
    if (exactSearch == null) {
      costOneTree(space, treeRule(options));
      exact = space.size() == 2 && !hasJoinInput();
      return DONE;
    }
    if (options.pruning() && exactSearch.countedSets() >= FEWEST_SETS_TO_PRUNE) {
      costOneTree(space, options.rules().find(GreedyJoinOrder.class));
    }
    await(exactSearch, worker);
    return unused -> {
      lastStage = exactSearch.stage();
      exact = !hasJoinInput();
      groups += exactSearch.groupsCreated();
      pairs = exactSearch.pairsCosted();
      return DONE;
    };
  }

  /** Returns null if an input has no plan. */
  private @Nullable JoinSpace newSpace(Search search) {
    List<PlanNode> plans = new ArrayList<>();
    List<Estimate> estimates = new ArrayList<>();
    for (Group input : expression.inputs()) {
      PlanNode plan = input.winner(Ordering.ANY);
      if (plan == null) {
        return null;
      }
      plans.add(plan);
      estimates.add(input.estimate());
    }
    return new JoinSpace(
        graph,
        plans,
        search.estimator().forJoinsOf(graph, estimates),
        search.memo().joinGroupsOf(expression),
        search.options().rules(),
        search.options().costModel());
  }

  private static Optional<? extends Numbered<? extends JoinTreeRule>> treeRule(
      SearchOptions options) {
    Optional<Numbered<GreedyJoinOrder>> greedy = options.rules().find(GreedyJoinOrder.class);
    return greedy.isPresent() && options.joinOrder() != JoinOrder.QUERY
        ? greedy
        : options.rules().find(WrittenJoinOrder.class);
  }

  private void costOneTree(
      JoinSpace space, Optional<? extends Numbered<? extends JoinTreeRule>> rule) {
    if (rule.isPresent()) {
      IntArrayList joins = rule.get().rule().enumerate(space);
      lastStage = JoinStage.ofListed(space, rule.get().number());
      pairs = lastStage.cost(joins, 0, joins.size());
      groups = space.listedGroups();
    }
  }

  /** Whether joins were left outside the graph, whose order with its own was then not searched. */
  private boolean hasJoinInput() {
    return expression.inputs().stream()
        .anyMatch(input -> input.expressions().getFirst().operator() instanceof Join);
  }

  /** See {@link JoinStage#plan}. This and the methods below are for after the job has finished. */
  @Nullable PlanNode plan(Ordering required) {
    return lastStage == null ? null : lastStage.plan(required);
  }

  boolean isExact() {
    return exact;
  }

  /** Counts the groups of partial joins: all but the whole join, which has a group already. */
  long groups() {
    return Math.max(0, groups - 1);
  }

  long pairs() {
    return pairs;
  }
}
