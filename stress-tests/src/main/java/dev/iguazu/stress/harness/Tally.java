package dev.iguazu.stress.harness;

import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchCounts;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Counts what the trials do. Thread-safe. */
final class Tally {
  /** Each bucket of latencies ends this much later than the one before. */
  private static final double GROWTH = 1.02;

  private final long start = System.nanoTime();
  private final long lostRacesBefore = SearchCounts.lostRaces();
  private final LongAdder onActors = new LongAdder();
  private final LongAdder simulated = new LongAdder();
  private final LongAdder refused = new LongAdder();
  private final LongAdder steals = new LongAdder();
  private final Map<Fault, Long> faults = new ConcurrentHashMap<>();
  private final AtomicLongArray latencies = new AtomicLongArray(bucketOf(Long.MAX_VALUE) + 1);

  void add(Trial trial, Attempt.Verdict verdict) {
    (trial.driver() == Driver.SIMULATION ? simulated : onActors).increment();
    if (verdict.isRefused()) {
      refused.increment();
    }
    if (verdict.fault() != null) {
      faults.merge(verdict.fault(), 1L, Long::sum);
    }
    if (verdict.plan() != null && trial.driver() != Driver.SIMULATION) {
      steals.add(verdict.plan().counts().steals());
      latencies.incrementAndGet(bucketOf(verdict.plan().planningTime().toNanos()));
    }
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  StressReport report(long seed, Duration elapsed, List<Violation> violations) {
    return new StressReport(
        seed,
        elapsed,
        onActors.sum(),
        simulated.sum(),
        refused.sum(),
        new StressReport.Latency(
            percentile(0.5), percentile(0.9), percentile(0.99), percentile(0.999), percentile(1)),
        SearchCounts.lostRaces() - lostRacesBefore,
        steals.sum(),
        Collections.unmodifiableMap(new TreeMap<>(faults)),
        List.copyOf(violations));
  }

  private Duration percentile(double share) {
    long left =
        (long)
            Math.ceil(
                share * IntStream.range(0, latencies.length()).mapToLong(latencies::get).sum());
    int bucket = -1;
    while (left > 0) {
      left -= latencies.get(++bucket);
    }
    return bucket < 0 ? Duration.ZERO : Duration.ofNanos((long) Math.pow(GROWTH, bucket));
  }

  private static int bucketOf(long nanos) {
    return (int) Math.ceil(Math.log((double) Math.max(1, nanos)) / Math.log(GROWTH));
  }
}
