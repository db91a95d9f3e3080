package dev.iguazu.executor.pipeline;

import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Numbered tasks that threads claim in ascending order, until they run out or one fails. */
final class Job {
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger end;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** Counts the owner and the helpers at work. Once none is left, it turns latecomers away. */
  private final Phaser atWork = new Phaser(1);

  private volatile boolean isCancelled;

  Job(int taskCount) {
    end = new AtomicInteger(taskCount);
  }

  boolean isWanted(int task) {
    return task < end.get();
  }

  /** Gives up a task and all later ones, even those that are running. */
  void cancelFrom(int task) {
    isCancelled = true;
    end.accumulateAndGet(task, Math::min);
  }

  boolean isCancelled() {
    return isCancelled;
  }

  int unclaimed() {
    return end.get() - next.get();
  }

  /** Does tasks on this thread, with a worker that is made only if there is a task for it. */
  void work(Supplier<? extends IntConsumer> newWorker, Runnable beforeEachTask) {
    try {
      IntConsumer worker = null;
      for (int task = next.getAndIncrement(); isWanted(task); task = next.getAndIncrement()) {
        beforeEachTask.run();
        worker = worker == null ? newWorker.get() : worker;
        worker.accept(task);
      }
    } catch (RuntimeException | Error thrown) {
      failure.compareAndSet(null, thrown);
      cancelFrom(0);
    }
  }

  /** Works on a thread other than the owner's. */
  void help(Supplier<? extends IntConsumer> newWorker) {
    if (atWork.register() >= 0) {
      work(newWorker, () -> {});
      atWork.arriveAndDeregister();
    }
  }

  /** Waits for the helpers that have started, and throws the first failure. */
  void finish() {
    atWork.awaitAdvance(atWork.arriveAndDeregister());
    switch (failure.get()) {
      case null -> {}
      case RuntimeException exception -> throw exception;
      case Throwable error -> throw (Error) error;
    }
  }
}
