package dev.iguazu.scheduler;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.costing.Estimator;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Goal;
import dev.iguazu.memo.Group;
import dev.iguazu.memo.InternTable;
import dev.iguazu.memo.Memo;
import dev.iguazu.xforms.RuleLog;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** What the jobs of one query share. Thread-safe. */
final class Search {
  private final SearchOptions options;
  private final Estimator estimator;
  private final RuleLog log;
  private final Memo memo;
  private final int workers;

  // Equal goals share one job.
  private final InternTable<Group, ExploreGroup> explorations = new InternTable<>();
  private final InternTable<Group, ImplementGroup> implementations = new InternTable<>();
  private final InternTable<Goal, OptimizeGoal> optimizations = new InternTable<>();
  private final InternTable<Expression, OrderJoins> joinOrders = new InternTable<>();

  private final CompletableFuture<Boolean> end = new CompletableFuture<>();
  private volatile boolean big;

  Search(Estimator estimator, SearchOptions options, RuleLog log, int workers) {
    this.log = log;
    this.options = options;
    this.estimator = estimator;
    this.memo = new Memo(options.rules().width(), estimator::estimate);
    this.workers = workers;
  }

  SearchOptions options() {
    return options;
  }

  Estimator estimator() {
    return estimator;
  }

  RuleLog log() {
    return log;
  }

  Memo memo() {
    return memo;
  }

  /** Returns how many workers may take part, each with its own {@link Worker#index}. */
  int workers() {
    return workers;
  }

  Job explore(Group group) {
    return explorations.intern(group, ExploreGroup::new);
  }

  Job implement(Group group) {
    return implementations.intern(group, ImplementGroup::new);
  }

  Job optimize(Goal goal) {
    return optimizations.intern(goal, OptimizeGoal::new);
  }

  OrderJoins orderJoins(Expression join) {
    return joinOrders.intern(join, OrderJoins::new);
  }

  /** Says that enough work lies ahead to be worth sharing out. */
  void markBig() {
    big = true;
  }

  boolean isBig() {
    return big;
  }

  void finish() {
    end.complete(true);
  }

  /** Ends the search with its first failure. Workers drop its remaining jobs. */
  void fail(Throwable cause) {
    end.completeExceptionally(cause);
  }

  boolean isOver() {
    return end.isDone();
  }

  /** Waits for the end, after which all that the jobs wrote is visible, and rethrows a failure. */
  void awaitEnd() {
    try {
      end.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(e);
      throw new PlanningException("planning was interrupted", e);
    } catch (ExecutionException e) {
      switch (requireNonNull(e.getCause())) {
        case IguazuException known -> throw known;
        case StackOverflowError overflow -> throw overflow;
        case OutOfMemoryError exhausted ->
            throw new PlanningException("the search ran out of memory", exhausted);
        case Throwable other -> throw new PlanningException("the search failed: " + other, other);
      }
    }
  }

  boolean isExact() {
    return joinOrders.values().stream().allMatch(OrderJoins::isExact);
  }

  SearchCounts counts(long inlineJobs, List<Long> jobsByActor) {
    List<Group> groups = memo.groups();
    long expressions = 0;
    for (Group group : groups) {
      expressions += group.expressions().size();
    }
    long joinGroups = 0;
    long pairs = 0;
    for (OrderJoins join : joinOrders.values()) {
      joinGroups += join.groups();
      pairs += join.pairs();
    }
    return new SearchCounts(
        groups.size() + joinGroups, expressions, pairs, inlineJobs, jobsByActor);
  }
}
