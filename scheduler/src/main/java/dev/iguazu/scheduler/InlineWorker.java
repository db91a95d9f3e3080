package dev.iguazu.scheduler;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Runs a search on its caller's thread, depth first. */
final class InlineWorker extends Worker {
  private final Deque<Job> ready = new ArrayDeque<>();

  InlineWorker(Search search, int index, Job first) {
    super(search, index);
    ready.push(first);
  }

  @Override
  void schedule(Job job) {
    ready.push(job);
  }

  /** Runs until the search is over or is to be handed over, and returns the jobs to hand over. */
  List<Job> runUntil(BooleanSupplier handOver) {
    while (!search().isOver()) {
      if (ready.isEmpty()) {
        throw Search.deadlock();
      }
      if (handOver.getAsBoolean()) {
        return List.copyOf(ready);
      }
      run(ready.pop());
    }
    return List.of();
  }
}
