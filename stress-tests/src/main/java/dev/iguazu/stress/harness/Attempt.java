package dev.iguazu.stress.harness;

import static java.util.Objects.requireNonNull;

import dev.iguazu.costing.model.CostModel;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.Inspection;
import dev.iguazu.scheduler.SearchCounts;
import dev.iguazu.scheduler.SearchOptions;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a trial once on this thread, injects its fault, and judges the outcome. */
final class Attempt {
  private static final String INJECTED = "an injected fault";
  private static final String CANCELLED = "planning was cancelled";
  private static final long STALL_NANOS = 120_000_000;

  /**
   * What came of an attempt.
   *
   * @param problem null if all is as it should be
   * @param fault the fault that took effect, if any did
   * @param remnant what the search held on to, and should let go of
   */
  record Verdict(
      @Nullable String problem,
      @Nullable Plan plan,
      boolean isRefused,
      @Nullable Fault fault,
      Object remnant) {}

  private final Trial trial;
  private final Rig rig;
  private final Rig.Running target;
  private final Scenario.Reference reference;
  private final SplittableRandom random;
  private final Thread caller = Thread.currentThread();
  private final SearchOptions options;

  private Attempt(Trial trial, Rig rig) {
    this.trial = trial;
    this.rig = rig;
    this.reference = trial.subject().reference(rig.inline);
    this.target = rig.plannerOn(trial.driver());
    this.random = new SplittableRandom(trial.seed());

    // A new inspection, which all copies of the options share, shows whether any is still held.
    this.options = trial.subject().options().withSeed(trial.seed()).withInspection(Inspection.NONE);
  }

  static Verdict run(Trial trial, Rig rig) {
    return new Attempt(trial, rig).run();
  }

  private Verdict run() {
    if (reference.problem() != null) {
      return verdict(reference.problem(), null, false);
    }
    return switch (trial.fault()) {
      case null -> expectReference(plan(options), false);
      case THROWING_RULE ->
          expectFailure(
              "rule Saboteur failed",
              false,
              () -> {
                throw new IllegalStateException(INJECTED);
              });
      case THROWING_COST_MODEL ->
          expectFailure(
              INJECTED,
              true,
              () -> {
                throw new ArithmeticException(INJECTED);
              });
      case STALLED_WORKER ->
          sabotage(
              random.nextBoolean(),
              () -> LockSupport.parkNanos(STALL_NANOS),
              this::expectReference);
      case DYING_WORKER -> killWorker();
      case CANCELLATION ->
          trial.driver() == Driver.SIMULATION || random.nextBoolean()
              ? interrupt(() -> caller)
              : cancelFuture();
      case TIMEOUT -> timeOut();
      case CLOSED_PLANNER -> closeUnderLoad();
      case FAILING_PIPELINE -> verdict(PipelineTrial.run(rig, random), null, true);
    };
  }

  private Verdict killWorker() {
    return switch (random.nextInt(3)) {
      case 0 ->
          expectFailure(
              INJECTED,
              random.nextBoolean(),
              () -> {
                throw new NoClassDefFoundError(INJECTED);
              });
      case 1 ->
          expectFailure(
              "ran out of memory",
              random.nextBoolean(),
              () -> {
                throw new OutOfMemoryError(INJECTED);
              });
      default -> interrupt(Thread::currentThread);
    };
  }

  private Verdict expectFailure(String words, boolean inCostModel, Runnable action) {
    return sabotage(
        inCostModel,
        action,
        (outcome, struck) -> {
          if (!struck || wasClosed(outcome)) {
            return expectReference(outcome, false);
          }
          String instead = outcome.plan() == null ? outcome.describeFailure() : "a plan";
          return verdict(
              outcome.failedWith(words)
                      || (reference.outcome().plan() == null && outcome.isRefusal())
                  ? null
                  : "the fault should fail the query with \"" + words + "\", but gave: " + instead,
              null,
              true);
        });
  }

  /** The search may end before it looks, and goes on if the thread is not its caller's. */
  private Verdict interrupt(Supplier<Thread> victim) {
    AtomicBoolean hitCaller = new AtomicBoolean();
    Runnable action =
        () -> {
          // A large query is planned on a thread that stands in for its caller.
          hitCaller.set(!victim.get().getName().contains("iguazu-worker"));
          victim.get().interrupt();
        };
    return sabotage(
        random.nextBoolean(),
        action,
        (outcome, struck) -> {
          Thread.interrupted();
          return hitCaller.get() && outcome.failedWith(CANCELLED)
              ? verdict(null, null, true)
              : expectReference(outcome, struck);
        });
  }

  private Verdict sabotage(
      boolean inCostModel, Runnable action, BiFunction<Outcome, Boolean, Verdict> judge) {
    // C_out is known by its identity, so it cannot be wrapped.
    boolean wraps = inCostModel && !CostModel.COUT.equals(options.costModel());
    SearchCounts size =
        reference.outcome().plan() == null ? null : reference.outcome().plan().counts();
    long calls = size == null ? 1 : size.expressions() + (wraps ? size.joinPairs() : 0);
    Saboteur saboteur = new Saboteur(1 + random.nextLong(calls), action);
    Outcome outcome =
        plan(
            wraps
                ? options.withCostModel(saboteur.inside(options.costModel()))
                : options.withAddedRules(List.of(saboteur)));
    return judge.apply(outcome, saboteur.disarm());
  }

  private Verdict cancelFuture() {
    CompletableFuture<Plan> future = planAsync();
    LockSupport.parkNanos(someMoment());
    return future.cancel(true)
        ? verdict(null, null, true)
        : expectReference(Outcome.of(future::get), false);
  }

  private Verdict timeOut() {
    Outcome outcome = plan(options.withTimeout(Duration.ofNanos(someMoment())));
    Plan plan = outcome.plan();
    if (plan == null || !plan.timedOut()) {
      return expectReference(outcome, false);
    }
    // The audit has checked the plan and its cost.
    return verdict(plan.exact() ? "a plan that timed out claims to be exact" : null, null, true);
  }

  private Verdict closeUnderLoad() {
    CompletableFuture<Plan> future = planAsync();
    rig.replacePlanner();
    return expectReference(Outcome.of(future::get), true);
  }

  /** Returns from a microsecond to some milliseconds, evenly on a logarithmic scale. */
  private long someMoment() {
    return (long) Math.pow(10, random.nextDouble(3, 6.5));
  }

  private CompletableFuture<Plan> planAsync() {
    return target
        .planner()
        .planAsync(
            Request.of(trial.subject().sql())
                .withCatalog(trial.subject().catalog())
                .withOptions(options));
  }

  private Outcome plan(SearchOptions chosen) {
    return Outcome.of(() ->
        target
            .planner()
            .plan(
                Request.of(trial.subject().sql())
                    .withCatalog(trial.subject().catalog())
                    .withOptions(chosen)));
  }

  private Verdict expectReference(Outcome outcome, boolean struck) {
    if (wasClosed(outcome)) {
      return verdict(null, null, false);
    }
    String difference = outcome.differenceFrom(reference.outcome());
    if (difference == null && outcome.plan() != null) {
      difference =
          differenceInWork(
              outcome.plan().counts(), requireNonNull(reference.outcome().plan()).counts());
    }
    return verdict(
        difference == null ? null : "against one thread, " + difference,
        struck ? null : outcome.plan(),
        struck);
  }

  /** A lost or repeated job shows here even if the plan does not depend on it. */
  private static @Nullable String differenceInWork(SearchCounts actual, SearchCounts expected) {
    Function<SearchCounts, String> work =
        counts ->
            counts.groups()
                + " groups, "
                + counts.expressions()
                + " expressions and "
                + counts.joinPairs()
                + " join pairs";
    return work.apply(actual).equals(work.apply(expected))
        ? null
        : "the search had " + work.apply(actual) + " instead of " + work.apply(expected);
  }

  private boolean wasClosed(Outcome outcome) {
    return target.isClosing().get() && outcome.failedWith("the planner is closed");
  }

  private Verdict verdict(@Nullable String problem, @Nullable Plan plan, boolean struck) {
    return new Verdict(
        problem,
        plan,
        reference.outcome().isRefusal(),
        struck ? trial.fault() : null,
        options.inspection());
  }
}
