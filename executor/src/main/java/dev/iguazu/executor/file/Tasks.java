package dev.iguazu.executor.file;

import dev.iguazu.algebra.IguazuException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a few long tasks that may block on files, on threads that last only as long as they do. */
public final class Tasks {
  private Tasks() {}

  /** Waits for all the tasks, then throws the failure of the first in the list that failed. */
  public static void runAll(List<Runnable> tasks, int threads) {
    List<Future<?>> outcomes = new ArrayList<>();
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      tasks.forEach(task -> outcomes.add(pool.submit(task)));
    }
    for (Future<?> outcome : outcomes) {
      if (outcome.state() == Future.State.FAILED) {
        if (outcome.exceptionNow() instanceof Error error) {
          throw error;
        }
        throw (RuntimeException) outcome.exceptionNow();
      }
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new IguazuException("interrupted");
    }
  }
}
