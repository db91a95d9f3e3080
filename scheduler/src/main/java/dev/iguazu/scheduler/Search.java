package dev.iguazu.scheduler;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.costing.Estimator;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Group;
import dev.iguazu.memo.InternTable;
import dev.iguazu.memo.Memo;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.Watch;
import dev.iguazu.xforms.rule.PatternRule;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the jobs of one query share. Thread-safe. */
final class Search {
  // Far more than the built-in rules make. A rule that always finds something new reaches them.
  private static final int MOST_ALTERNATIVES = 200_000;
  private static final int MOST_IN_ONE_GROUP = 2_000;

  private final SearchOptions options;
  private final Estimator estimator;
  private final RuleLog log;
  private final Watch watch;
  private final @Nullable SearchAudit audit;
  private final @Nullable JobClock clock;
  private final Memo memo;
  private final int workers;

  // Equal goals share one job.
  private final InternTable<Group, ExploreGroup> explorations = new InternTable<>();
  private final InternTable<Group, ImplementGroup> implementations = new InternTable<>();
  private final InternTable<Goal, OptimizeGoal> optimizations = new InternTable<>();
  private final InternTable<Expression, OrderJoins> joinOrders = new InternTable<>();

  private final CompletableFuture<Boolean> end = new CompletableFuture<>();
  private final AtomicInteger alternatives = new AtomicInteger();
  private volatile boolean big;

  Search(Estimator estimator, SearchOptions options, RuleLog log, Watch watch, int workers) {
    this.watch = watch;
    this.audit = options.audits() ? new SearchAudit() : null;
    this.clock = options.inspection().ruleStatistics() ? new JobClock(System::nanoTime) : null;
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

  @Nullable JobClock clock() {
    return clock;
  }

  static PlanningException deadlock() {
    return PlanningException.fault(
        "the jobs of the search wait for each other, as if a rule had put a group below itself");
  }

  Watch watch() {
    return watch;
  }

  void beforeJob(Job job) {
    watch.check();
    if (audit != null) {
      audit.noteJob(job);
    }
  }

  /** Fires a rule that has been claimed for an expression. */
  <R> List<R> fire(PatternRule<?, R> rule, int number, Expression expression) {
    if (audit != null) {
      audit.noteFiring(expression, number);
    }
    return rule.fire(expression.operator(), log);
  }

  /** Adds a tree to its group, made by some rules in turn. */
  void addAlternative(Group group, Relation tree, List<String> madeBy) {
    Relation operator =
        tree instanceof Group other ? Project.keeping(other, group.columns()) : tree;
    if (memo.addAlternative(group, operator, madeBy)
        && (alternatives.incrementAndGet() > MOST_ALTERNATIVES
            || group.expressions().size() > MOST_IN_ONE_GROUP)) {
      throw PlanningException.fault(
          "exploration does not end: rule " + madeBy.getLast() + " keeps finding new expressions");
    }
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
    // A future would take a CancellationException for its own cancellation.
    end.completeExceptionally(new CompletionException(cause));
  }

  boolean isOver() {
    return end.isDone();
  }

  /** Waits so long for the search to be over, and returns whether it is. An interrupt ends it. */
  boolean awaitEnd(long millis) {
    try {
      end.get(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(PlanningException.cancelled());
    } catch (TimeoutException e) {
      watch.check();
    } catch (ExecutionException e) {
      return true;
    }
    return isOver();
  }

  /** Throws if a search that is over has failed. If not, all that its jobs wrote is visible. */
  void checkOutcome(Group root) {
    if (end.state() != Future.State.SUCCESS) {
      switch (end.exceptionNow()) {
        case IguazuException known -> throw known;

        case Throwable other -> throw PlanningException.blaming("the search", other);
      }
    }
    if (audit != null) {
      audit.check(this, root);
    }
  }

  boolean isExact() {
    return Lists.all(joinOrders.values(), OrderJoins::isExact);
  }

  /** Counts what is in the memo. */
  SearchCounts counts() {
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
    return new SearchCounts(groups.size() + joinGroups, expressions, pairs, 0, List.of(), 0);
  }
}
