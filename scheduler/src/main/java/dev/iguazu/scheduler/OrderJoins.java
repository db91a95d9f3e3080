package dev.iguazu.scheduler;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Group;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.RuleSet.Numbered;
import dev.iguazu.xforms.join.ExhaustiveJoinOrder;
import dev.iguazu.xforms.join.GreedyJoinOrder;
import dev.iguazu.xforms.join.ImproveJoinSubtrees;
import dev.iguazu.xforms.join.LinearizedJoinOrder;
import dev.iguazu.xforms.join.WrittenJoinOrder;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.joinsearch.JoinStage;
import dev.iguazu.xforms.joinsearch.JoinTree;
import dev.iguazu.xforms.joinsearch.TransformationSearch;
import dev.iguazu.xforms.rule.JoinOrder;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Searches one join graph, in stages that each add to its groups under a rule of their own. A
 * greedy plan comes first, and sets the {@link Budget}. Exhaustive search follows if it fits that,
 * and else linearized search and the improvement of subtrees. Every goal of the graph's group
 * shares the result.
 */
final class OrderJoins extends Job {
  /** With no more relations, exact search is over before a greedy plan could pay for itself. */
  private static final int MOST_TO_SEARCH_AT_ONCE = 6;

  private final Expression expression;
  private @Nullable Stages stages;

  OrderJoins(Expression expression) {
    this.expression = expression;
  }

  @Override
  Step start(Worker worker) {
    for (Group input : expression.inputs()) {
      await(worker.search().optimize(new Goal(input, Ordering.ANY)), worker);
    }
    return this::runStages;
  }

  private Step runStages(Worker worker) {
    JoinSpace space = newSpace(worker.search());
    stages = space == null ? null : new Stages(space, worker.search());
    return stages == null ? DONE : stages.begin(worker);
  }

  /** Returns null if an input has no plan. */
  private @Nullable JoinSpace newSpace(Search search) {
    JoinGraph graph =
        expression.operator() instanceof Join join
            ? JoinGraph.of(join)
            : (JoinGraph) expression.operator();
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
    JoinSpace space =
        new JoinSpace(
            graph,
            plans,
            search.estimator().forJoinsOf(graph, estimates),
            search.estimator(),
            search.memo().joinGroupsOf(expression),
            search.options().rules(),
            search.options().costModel(),
            search.watch());
    space.follow(search.options().hints());
    return space;
  }

  /** See {@link JoinStage#plan}. This and the methods below are for after the job has finished. */
  @Nullable PlanNode plan(Ordering required) {
    PlanNode plan = stages == null || stages.last == null ? null : stages.last.plan(required);
    return plan == null ? null : plan.after(expression.madeBy());
  }

  @Nullable JoinSpace space() {
    return stages == null ? null : stages.space;
  }

  /** Joins that were left outside the graph were not reordered with its own. */
  boolean isExact() {
    return stages != null
        && stages.isExact
        && !Lists.any(expression.inputs(), input -> input.definition() instanceof Join);
  }

  /** Counts the groups of partial joins: all but the whole join, which has a group already. */
  long groups() {
    return stages == null ? 0 : Math.max(0, stages.groups() - 1);
  }

  long pairs() {
    return stages == null ? 0 : stages.pairs;
  }

  private final class Stages {
    private final JoinSpace space;
    private final SearchOptions options;
    private final RuleLog log;
    private @Nullable JoinStage last;
    private @Nullable JoinTree best;
    private boolean isExact;
    private long exactGroups;
    private long pairs;
    private long stageStart;

    Stages(JoinSpace space, Search search) {
      this.space = space;
      this.options = search.options();
      this.log = search.log();
      this.stageStart = log.start();
    }

    Step begin(Worker worker) {
      JoinOrder order = options.joinOrder();
      if (order == JoinOrder.TRANSFORM || order == JoinOrder.TRANSFORM_B2) {
        transform();
        return DONE;
      }
      if (order == JoinOrder.GREEDY || order == JoinOrder.QUERY) {
        costFirstTree();
        return DONE;
      }
      Numbered<ExhaustiveJoinOrder> exhaustive =
          options.rules().find(ExhaustiveJoinOrder.class).orElse(null);
      if (space.size() == 2 && exhaustive != null) {
        // The one pair needs no jobs.
        space.addJoin(space.leaf(0), space.leaf(1));
        costListed(exhaustive.number(), "exhaustive");
        isExact = true;
        return DONE;
      }
      if (space.size() > MOST_TO_SEARCH_AT_ONCE) {
        costFirstTree();
      }
      Budget budget = Budget.of(options, space.size(), last == null ? 0 : last.cost());
      ExactSearch exact =
          space.hasFixedJoins() ? null : ExactSearch.ifWithin(budget, space, worker.search());
      if (exact == null) {
        costFirstTree();
        return linearize(budget.heuristicWork(), worker);
      }
      await(exact, worker);
      return unused -> finish(exact);
    }

    private Step finish(ExactSearch exact) {
      exactGroups = exact.groupsCreated();
      isExact = exact.isComplete();
      if (isExact) {
        finishStage(exact.stage(), exact.pairsCosted(), "exhaustive");
      } else if (last != null) {
        last = last.improved();
      } else {
        costFirstTree();
      }
      return DONE;
    }

    private Step linearize(long budget, Worker worker) {
      Numbered<LinearizedJoinOrder> rule =
          options.rules().find(LinearizedJoinOrder.class).orElse(null);
      if (rule == null || best == null || isExact || space.whole().size() <= 2) {
        return improveSubtrees(budget, worker);
      }
      HeuristicStage stage = new LinearizedStage(rule.rule(), space, best, budget);
      await(stage, worker);
      return next -> {
        costTree(stage.best, rule.number(), "linearized");
        return improveSubtrees(budget, next);
      };
    }

    private Step improveSubtrees(long budget, Worker worker) {
      Numbered<ImproveJoinSubtrees> rule =
          options.rules().find(ImproveJoinSubtrees.class).orElse(null);
      if (rule == null || best == null || isExact || space.hasFixedJoins()) {
        return DONE;
      }
      HeuristicStage stage = new SubtreeStage(rule.rule(), space, best, budget);
      await(stage, worker);
      return unused -> {
        costTree(stage.best, rule.number(), "subtrees");
        return DONE;
      };
    }

    private void transform() {
      TransformationSearch transformation =
          new TransformationSearch(
              space, options.rules(), options.joinOrder() == JoinOrder.TRANSFORM_B2, log);
      Numbered<? extends Rule> seed = listFirstTree();
      if (seed != null) {
        transformation.explore();
        stageStart = log.start();
        costListed(seed.number(), "costing");
        isExact = transformation.isComplete();
      }
    }

    /** Finds a plan quickly, unless there is one. */
    private void costFirstTree() {
      Numbered<? extends Rule> rule = last == null ? listFirstTree() : null;
      if (rule != null) {
        costListed(rule.number(), rule.rule() instanceof GreedyJoinOrder ? "greedy" : "query");
        isExact = space.size() == 2;
      }
    }

    /** Returns the rule that has listed a tree, or null if none is enabled. */
    private @Nullable Numbered<? extends Rule> listFirstTree() {
      Numbered<GreedyJoinOrder> greedy = options.rules().find(GreedyJoinOrder.class).orElse(null);
      if (greedy != null && options.joinOrder() != JoinOrder.QUERY) {
        best = greedy.rule().propose(space.whole());
        best.addTo(space);
        return greedy;
      }
      Numbered<WrittenJoinOrder> written =
          options.rules().find(WrittenJoinOrder.class).orElse(null);
      if (written != null) {
        written.rule().enumerate(space);
      }
      return written;
    }

    /** The memo decides between the new tree and the earlier ones, wherever they share a group. */
    private void costTree(JoinTree tree, int rule, String name) {
      if (best != null && Lists.same(tree, best)) {
        log.count(name, options.rules().rule(rule), 0, 0, stageStart);
        stageStart = log.start();
      } else {
        best = tree;
        tree.addTo(space);
        costListed(rule, name);
      }
    }

    private void costListed(int rule, String name) {
      JoinStage stage = JoinStage.ofListed(space, rule);
      IntArrayList listed = space.listedSmallestFirst();
      finishStage(stage, stage.cost(0, listed, 0, listed.size()), name);
    }

    private void finishStage(JoinStage stage, long pairsCosted, String name) {
      last = stage;
      pairs = pairsCosted;
      if (log.isOn()) {
        stage.report(log, name, groups(), pairs, stageStart);
        stageStart = log.start();
      }
    }

    long groups() {
      return space.listedGroups() + exactGroups;
    }
  }
}
