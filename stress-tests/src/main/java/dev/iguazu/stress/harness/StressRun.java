package dev.iguazu.stress.harness;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.scheduler.Driver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a test: its clients, and the thread that watches over them. */
final class StressRun {
  /** More would most likely repeat the same fault. */
  private static final int MOST_FAILURES = 10;

  private static final int MOST_STUDIED = 2;
  private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(200);

  private record Failure(Trial trial, String problem, boolean hangs) {}

  private record Underway(Trial trial, long since) {}

  private final StressTest test;
  private final Rig rig;
  private final Baseline baseline;
  private final Trials trials;
  private final Tally tally = new Tally();
  private final AtomicLong started = new AtomicLong();
  private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();
  private final Map<Thread, Underway> underway = new ConcurrentHashMap<>();
  private volatile boolean isStopped;

  StressRun(StressTest test, Rig rig, Baseline baseline, Workload workload) {
    this.test = test;
    this.rig = rig;
    this.baseline = baseline;
    this.trials = new Trials(test, workload, rig.inline.options());
  }

  /** Runs the trials, and reports all but what shows only after closing. */
  StressReport run() {
    List<Thread> clients =
        IntStream.range(0, test.clients)
            .mapToObj(
                i -> Thread.ofPlatform().daemon().name("stress-client-" + i).start(this::serve))
            .collect(Collectors.toCollection(ArrayList::new));
    try {
      while (!clients.isEmpty()) {
        if (clients.getLast().join(PROGRESS_INTERVAL)) {
          clients.removeLast();
        } else {
          clients.removeIf(this::hangs);
          test.progress.accept(
              tally.report(
                  test.seed,
                  tally.elapsed(),
                  failures.stream()
                      .map(each -> Diagnosis.plain(each.trial, each.problem))
                      .toList()));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IguazuException("the stress test was interrupted", e);
    } finally {
      isStopped = true;
    }
    Duration elapsed = tally.elapsed();
    return tally.report(test.seed, elapsed, violations());
  }

  private void serve() {
    for (Trial trial = next(); trial != null; trial = next()) {
      underway.put(Thread.currentThread(), new Underway(trial, System.nanoTime()));
      String problem = attempt(trial);
      // The watcher takes the entry of a trial that it has given up on.
      if (underway.remove(Thread.currentThread()) == null) {
        return;
      }
      if (problem != null) {
        failures.add(new Failure(trial, problem, false));
      }
    }
  }

  private @Nullable String attempt(Trial trial) {
    try {
      Attempt.Verdict verdict = Attempt.run(trial, rig);
      tally.add(trial, verdict);
      baseline.watch(trial.number(), verdict.remnant());
      return verdict.problem();
    } catch (RuntimeException | Error e) {
      return "it threw " + e;
    }
  }

  private @Nullable Trial next() {
    boolean replaysOnce = test.onlyTrial >= 0 && test.driver == Driver.SIMULATION;
    long count = started.getAndIncrement();
    boolean isOver =
        isStopped
            || count >= (replaysOnce ? 1 : test.trials)
            || (count > 0 && tally.elapsed().compareTo(test.duration) >= 0)
            || failures.size() >= (test.onlyTrial >= 0 ? 1 : MOST_FAILURES);
    return isOver ? null : trials.get(test.onlyTrial >= 0 ? test.onlyTrial : count);
  }

  private boolean hangs(Thread client) {
    Underway current = underway.get(client);
    if (current == null
        || System.nanoTime() - current.since < test.patience.toNanos()
        || !underway.remove(client, current)) {
      return false;
    }
    failures.add(
        new Failure(
            current.trial,
            "the search did not end within " + test.patience.toMillis() + " ms",
            true));
    client.interrupt();
    return true;
  }

  /** Reports each scenario once. */
  private List<Violation> violations() {
    List<Violation> violations = new ArrayList<>();
    if (failures.isEmpty()) {
      Optional.ofNullable(baseline.leakWhileOpen())
          .ifPresent(leak -> violations.add(new Violation(leak, null)));
    }
    Set<String> queries = new HashSet<>();
    Diagnosis diagnosis = new Diagnosis(rig, test.patience);
    for (Failure failure :
        failures.stream().sorted(Comparator.comparingLong(each -> each.trial.number())).toList()) {
      if (queries.add(failure.trial.subject().sql().text())) {
        violations.add(
            violations.size() < MOST_STUDIED && !failure.hangs
                ? diagnosis.of(failure.trial, failure.problem)
                : Diagnosis.plain(failure.trial, failure.problem));
      }
    }
    return violations;
  }
}
