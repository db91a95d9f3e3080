package dev.iguazu.planner;

import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** A rule that holds each search up, until it is opened or its thread is interrupted. */
final class Gate implements Implementation<Scan> {
  private final CountDownLatch open = new CountDownLatch(1);
  private final Semaphore arrivals = new Semaphore(0);
  final SearchOptions options = SearchOptions.DEFAULT.withAddedRules(List.of(this));

  Request before(String sql) {
    return Request.of(sql).withOptions(options);
  }

  void awaitArrivals(int count) {
    try {
      arrivals.acquire(count);
    } catch (InterruptedException e) {
      open();
      throw new AssertionError(e);
    }
  }

  void open() {
    open.countDown();
  }

  @Override
  public String description() {
    return "Waits";
  }

  @Override
  public String version() {
    return "1";
  }

  @Override
  public Pattern<Scan> pattern() {
    return Pattern.of(Scan.class);
  }

  @Override
  public PhysicalExpression transform(Scan scan) {
    arrivals.release(Thread.currentThread().isInterrupted() ? 0 : 1);
    try {
      open.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return required -> null;
  }
}
