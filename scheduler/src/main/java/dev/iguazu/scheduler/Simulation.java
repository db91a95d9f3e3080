package dev.iguazu.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Runs the jobs of a query on the caller's thread, in an order that a seed decides, as any number
 * of workers might have. Whenever a job makes another ready, other workers may run jobs before it
 * goes on, so steps overlap too. Its clock counts its own readings, so that timeouts replay.
 */
final class Simulation {
  private static final long NANOS_PER_READING = 10_000;

  private final SplittableRandom random;
  private final int workers;
  private long now;

  Simulation(long seed, int workers) {
    this.random = new SplittableRandom(seed);
    this.workers = workers;
  }

  long nanoTime() {
    now += NANOS_PER_READING;
    return now;
  }

  /** Runs a search to its end, and returns the workers that did. */
  List<? extends Worker> run(Search search, Job first) {
    Run run = new Run(search);
    run.ready.add(first);
    while (!search.isOver()) {
      if (!run.runOne()) {
        search.fail(Search.deadlock());
      }
    }
    return run.all;
  }

  private final class Run {
    private final List<Job> ready = new ArrayList<>();
    private final List<Simulated> all = new ArrayList<>();
    private final List<Simulated> idle = new ArrayList<>();
    private final double overlap = random.nextDouble();

    Run(Search search) {
      for (int index = 0; index < workers; index++) {
        all.add(new Simulated(search, index));
      }
      idle.addAll(all);
    }

    boolean runOne() {
      if (ready.isEmpty() || idle.isEmpty()) {
        return false;
      }
      Simulated worker = takeAny(idle);
      worker.run(takeAny(ready));
      idle.add(worker);
      return true;
    }

    private <T> T takeAny(List<T> choices) {
      Collections.swap(choices, random.nextInt(choices.size()), choices.size() - 1);
      return choices.removeLast();
    }

    private final class Simulated extends Worker {
      Simulated(Search search, int index) {
        super(search, index);
      }

      @Override
      void schedule(Job job) {
        ready.add(job);
        boolean goesOn = true;
        while (goesOn && !search().isOver() && random.nextDouble() < overlap) {
          goesOn = runOne();
        }
      }
    }
  }
}
