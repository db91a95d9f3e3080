package dev.iguazu.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.costing.Estimator;
import dev.iguazu.costing.RowHints;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs random graphs of jobs on the actors, and checks what each could see when it ran. */
@Timeout(60)
class JobTest {
  private static final class Sum extends Job {
    final List<Sum> inputs = new ArrayList<>();
    final AtomicInteger starts = new AtomicInteger();
    // Plain on purpose: waiting for a job must be enough to see what it wrote.
    long total;

    @Override
    Step start(Worker worker) {
      starts.incrementAndGet();
      inputs.forEach(input -> await(input, worker));
      return unused -> {
        total = expected();
        return DONE;
      };
    }

    long expected() {
      return 1 + inputs.stream().mapToLong(input -> input.total).sum();
    }
  }

  private static final class Root extends Job {
    private final List<? extends Job> jobs;

    Root(List<? extends Job> jobs) {
      this.jobs = jobs;
    }

    @Override
    Step start(Worker worker) {
      jobs.forEach(job -> await(job, worker));
      return last -> {
        last.search().finish();
        return DONE;
      };
    }
  }

  private static final ActorPool ACTORS = new ActorPool(4, null);

  @BeforeAll
  static void start() {
    ACTORS.start();
  }

  @AfterAll
  static void stop() {
    ACTORS.close();
  }

  @Test
  void eachJobStartsOnceAndEndsAfterAllThatItWaitsFor() {
    Random random = new Random(1);
    for (int round = 0; round < 100; round++) {
      List<Sum> jobs = new ArrayList<>(List.of(new Sum()));
      for (int i = 1; i < 2000; i++) {
        Sum job = new Sum();
        random.ints(random.nextInt(4), 0, i).forEach(input -> job.inputs.add(jobs.get(input)));
        jobs.add(job);
      }

      ACTORS.finish(newSearch(), List.of(new Root(jobs.reversed())));

      assertThat(jobs).allMatch(job -> job.starts.get() == 1 && job.total == job.expected());
    }
  }

  @Test
  void idleActorsStealWork() {
    CyclicBarrier allAtOnce = new CyclicBarrier(4);
    List<Job> jobs =
        Stream.generate(() -> job(() -> allAtOnce.await(30, TimeUnit.SECONDS))).limit(4).toList();

    assertThat(ACTORS.finish(newSearch(), List.of(new Root(jobs))))
        .filteredOn(lane -> lane.jobsRun() > 0)
        .hasSizeGreaterThanOrEqualTo(4);
  }

  @Test
  void aFailingJobFailsOnlyItsOwnSearch() {
    Job failing =
        job(() -> {
          throw new IllegalStateException("broken");
        });

    Search search = newSearch();
    ACTORS.finish(search, List.of(new Root(List.of(failing))));
    assertThatThrownBy(() -> search.checkOutcome(null))
        .isInstanceOf(PlanningException.class)
        .hasMessageContaining("broken");
    Sum next = new Sum();
    ACTORS.finish(newSearch(), List.of(new Root(List.of(next))));
    assertThat(next.total).isEqualTo(1);
  }

  private static Job job(Callable<?> work) {
    return new Job() {
      @Override
      Step start(Worker worker) {
        try {
          work.call();
          return DONE;
        } catch (Exception e) {
          throw new AssertionError(e);
        }
      }
    };
  }

  private static Search newSearch() {
    return new Search(
        new Estimator(Statistics.NONE, Cardinalities.NONE, RowHints.NONE, null),
        SearchOptions.DEFAULT,
        RuleLog.OFF,
        Watch.NONE,
        5);
  }
}
