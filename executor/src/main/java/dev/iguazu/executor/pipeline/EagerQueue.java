package dev.iguazu.executor.pipeline;

import java.util.concurrent.LinkedBlockingQueue;

/**
 * The queue of a pool whose threads stay awake for a moment after each task. The steps of a query
 * follow each other faster than a sleeping thread wakes.
 */
final class EagerQueue extends LinkedBlockingQueue<Runnable> {
  private static final long serialVersionUID = 1;
  private static final long AWAKE_NANOS = 500_000;

  @Override
  @SuppressWarnings(
      "ThreadPriorityCheck") // Unlike a spin, it lets others run where threads outnumber cores.
  public Runnable take() throws InterruptedException {
    long start = System.nanoTime();
    while (isEmpty() && System.nanoTime() - start < AWAKE_NANOS) {
      Thread.yield();
    }
    return super.take();
  }
}
