package dev.iguazu.planner;

import dev.iguazu.algebra.PlanningException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import jdk.jfr.FlightRecorder;

/** Counts each request's outcome, and tells Java Flight Recorder. */
final class Monitor {
  /** A trimmed runtime may lack the module. */
  private static final boolean HAS_RECORDER = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private final LongAdder searches = new LongAdder();
  private final LongAdder cacheHits = new LongAdder();
  private final LongAdder storeHits = new LongAdder();
  private final LongAdder failures = new LongAdder();
  private final LongAdder refusals = new LongAdder();

  Plan observe(Request request, Supplier<Plan> planning) {
    try {
      Plan plan =
          HAS_RECORDER && FlightRecorder.isInitialized()
              ? PlanningEvent.record(request.name(), planning)
              : planning.get();
      (switch (plan.origin()) {
            case SEARCH -> searches;
            case CACHE -> cacheHits;
            case STORE -> storeHits;
          })
          .increment();
      return plan;
    } catch (RuntimeException failure) {
      boolean isRefusal =
          failure instanceof PlanningException known
              && known.reason() == PlanningException.Reason.OVERLOADED;
      (isRefusal ? refusals : failures).increment();
      throw failure;
    }
  }

  /** Notes a request that has ended before it was begun. */
  void observeFailure(Request request, PlanningException failure) {
    try {
      observe(
          request,
          () -> {
            throw failure;
          });
    } catch (PlanningException noted) {
      // Its future carries it to the caller.
    }
  }

  Counters counters(int waiting) {
    return new Counters(
        searches.sum(), cacheHits.sum(), storeHits.sum(), failures.sum(), refusals.sum(), waiting);
  }
}
