package dev.iguazu.scheduler;

import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Goal;
import dev.iguazu.memo.Group;
import dev.iguazu.memo.JoinGroups;
import dev.iguazu.xforms.JoinOrder;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.RuleSet.Numbered;
import dev.iguazu.xforms.join.GreedyJoinOrder;
import dev.iguazu.xforms.join.JoinTreeRule;
import dev.iguazu.xforms.join.WrittenJoinOrder;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.joinsearch.JoinStage;
import dev.iguazu.xforms.joinsearch.TransformationSearch;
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
    if (options.joinOrder() == JoinOrder.TRANSFORM
        || options.joinOrder() == JoinOrder.TRANSFORM_B2) {
      transform(space, search);
      return DONE;
    }
    ExactSearch exactSearch = ExactSearch.ifWanted(space, search);
    if (exactSearch == null) {
      costOneTree(space, treeRule(options), search);
      exact = space.size() == 2 && !hasJoinInput();
      return DONE;
    }
    if (options.pruning() && exactSearch.countedSets() >= FEWEST_SETS_TO_PRUNE) {
      costOneTree(space, options.rules().find(GreedyJoinOrder.class), search);
    }
    long start = search.log().start();
    await(exactSearch, worker);
    return unused -> {
      if (!exactSearch.isComplete()) {
        makeDo(space, search);
        return DONE;
      }
      exact = !hasJoinInput();
      groups += exactSearch.groupsCreated();
      finishStage(
          exactSearch.stage(), exactSearch.pairsCosted(), "exhaustive", search.log(), start);
      return DONE;
    };
  }

  /** Settles for the best plan so far, once the exact stage has run out of time. */
  private void makeDo(JoinSpace space, Search search) {
    if (lastStage == null) {
      costOneTree(space, treeRule(search.options()), search);
    } else {
      lastStage = lastStage.improved();
    }
  }

  private void transform(JoinSpace space, Search search) {
    SearchOptions options = search.options();
    TransformationSearch transformation =
        new TransformationSearch(
            space, options.rules(), options.joinOrder() == JoinOrder.TRANSFORM_B2, search.log());
    treeRule(options)
        .ifPresent(
            seed -> {
              seed.rule().enumerate(space);
              IntArrayList joins = transformation.explore();
              costListed(
                  space, joins, seed.number(), "costing", search.log(), search.log().start());
              exact = transformation.isComplete() && !hasJoinInput();
            });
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
        search.options().costModel(),
        search.watch());
  }

  private static Optional<? extends Numbered<? extends JoinTreeRule>> treeRule(
      SearchOptions options) {
    Optional<Numbered<GreedyJoinOrder>> greedy = options.rules().find(GreedyJoinOrder.class);
    return greedy.isPresent() && options.joinOrder() != JoinOrder.QUERY
        ? greedy
        : options.rules().find(WrittenJoinOrder.class);
  }

  private void costOneTree(
      JoinSpace space, Optional<? extends Numbered<? extends JoinTreeRule>> rule, Search search) {
    if (rule.isPresent()) {
      long start = search.log().start();
      String stage = rule.get().rule() instanceof GreedyJoinOrder ? "greedy" : "query";
      costListed(
          space,
          rule.get().rule().enumerate(space),
          rule.get().number(),
          stage,
          search.log(),
          start);
    }
  }

  private void costListed(
      JoinSpace space, IntArrayList joins, int rule, String name, RuleLog log, long start) {
    JoinStage stage = JoinStage.ofListed(space, rule);
    groups = space.listedGroups();
    finishStage(stage, stage.cost(joins, 0, joins.size()), name, log, start);
  }

  private void finishStage(
      JoinStage stage, long pairsCosted, String name, RuleLog log, long start) {
    lastStage = stage;
    pairs = pairsCosted;
    if (log.isOn()) {
      stage.report(log, name, groups, pairs, start);
    }
  }

  /** Whether joins were left outside the graph, whose order with its own was then not searched. */
  private boolean hasJoinInput() {
    return expression.inputs().stream()
        .anyMatch(input -> input.expressions().getFirst().operator() instanceof Join);
  }

  /** See {@link JoinStage#plan}. This and the methods below are for after the job has finished. */
  @Nullable PlanNode plan(Ordering required) {
    PlanNode plan = lastStage == null ? null : lastStage.plan(required);
    return plan == null ? null : plan.after(expression.madeBy());
  }

  List<JoinSpace.Summary> summaries() {
    return lastStage == null ? List.of() : lastStage.space().summaries();
  }

  @Nullable JoinGroups joinGroups() {
    return lastStage == null ? null : lastStage.space().groups();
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
