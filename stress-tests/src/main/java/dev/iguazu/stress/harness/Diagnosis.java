package dev.iguazu.stress.harness;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.query.Shrinker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns a failed trial into a violation that is easy to study: replayable if possible, and small.
 */
final class Diagnosis {
  private static final Duration SHRINKING = Duration.ofSeconds(10);

  /** A race on the actors may not show each time. */
  private static final int ATTEMPTS_ON_ACTORS = 10;

  private final Rig rig;
  private final Duration patience;

  Diagnosis(Rig rig, Duration patience) {
    this.rig = rig;
    this.patience = patience;
  }

  /** Reports a trial as it is. */
  static Violation plain(Trial trial, String problem) {
    SourceText sql = trial.subject().sql();
    return new Violation(
        problem,
        new Violation.Occurrence(
            trial.number(),
            trial.driver(),
            trial.fault(),
            sql.start().source(),
            sql.text().strip()));
  }

  /** Works on a thread of its own, as what is studied may hang. */
  Violation of(Trial trial, String problem) {
    AtomicReference<Violation> best = new AtomicReference<>(plain(trial, problem));
    Thread student =
        Thread.ofPlatform().daemon().name("stress-diagnosis").start(() -> study(trial, best));
    try {
      student.join(SHRINKING.plus(patience));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    student.interrupt();
    return requireNonNull(best.get());
  }

  private void study(Trial original, AtomicReference<Violation> best) {
    Trial simulated = original.on(Driver.SIMULATION);
    Trial trial = problemOf(simulated) == null ? original : simulated;
    Predicate<String> showsProblem =
        sql -> {
          Trial shrunk = trial.withSql(sql);
          String problem = problemOf(shrunk);
          if (problem != null) {
            best.set(plain(shrunk, problem));
          }
          return problem != null;
        };
    if (showsProblem.test(trial.subject().sql().text())) {
      Shrinker.shrink(trial.subject().sql().text(), showsProblem, SHRINKING);
    }
  }

  private @Nullable String problemOf(Trial trial) {
    boolean isInvalid =
        trial.subject().reference(rig.inline).outcome().failure() instanceof SourceException;
    int attempts = isInvalid ? 0 : trial.driver() == Driver.SIMULATION ? 1 : ATTEMPTS_ON_ACTORS;
    for (int i = 0; i < attempts; i++) {
      String problem = Attempt.run(trial, rig).problem();
      if (problem != null) {
        return problem;
      }
    }
    return null;
  }
}
