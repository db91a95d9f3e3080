package dev.iguazu.stress.harness;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.planner.Plan;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A plan, or else what was thrown in its place. */
record Outcome(@Nullable Plan plan, @Nullable Throwable failure) {
  static Outcome of(Callable<Plan> planning) {
    try {
      return new Outcome(planning.call(), null);
    } catch (Throwable failure) {
      return new Outcome(
          null, failure instanceof ExecutionException ? failure.getCause() : failure);
    }
  }

  boolean failedWith(String words) {
    return failure instanceof IguazuException
        && String.valueOf(failure.getMessage()).contains(words);
  }

  /**
   * Whether the query was turned down, as one that is too large is, rather than something broke.
   */
  boolean isRefusal() {
    return failure instanceof PlanningException planning
        ? !planning.isFault()
        : failure instanceof IguazuException;
  }

  /** Returns how this falls short of another outcome, or null if it is the same. */
  @Nullable String differenceFrom(Outcome expected) {
    if (plan == null) {
      return isRefusal() && expected.plan == null && !failedWith("was cancelled")
          ? null
          : "it failed: " + describeFailure();
    }
    if (expected.plan == null) {
      return "it has a plan, though the other attempt failed: " + expected.describeFailure();
    }
    if (plan.root().equals(expected.plan.root())) {
      return null;
    }
    Function<Plan, Object> shown =
        plan.explain().equals(expected.plan.explain()) ? Plan::root : Plan::explain;
    return "the plans differ:\n"
        + shown.apply(plan)
        + "\n-- instead of\n"
        + shown.apply(expected.plan);
  }

  String describeFailure() {
    return failure instanceof IguazuException
        ? String.valueOf(failure.getMessage())
        : String.valueOf(failure);
  }
}
