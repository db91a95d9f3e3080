package dev.iguazu.engine;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.Executor;
import dev.iguazu.executor.Result;
import dev.iguazu.executor.Tables;
import dev.iguazu.planner.Plan;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** A plan and its loaded tables, ready to run in one of three ways. */
record PendingQuery(Executor executor, Plan plan, Tables tables) implements RowStream {
  @Override
  public List<Query.Output> outputs() {
    return plan.outputs();
  }

  QueryResult execute() {
    long start = System.nanoTime();
    Result rows = executor.execute(plan.root(), columns(), tables);
    return new QueryResult(outputs(), rows, Duration.ofNanos(System.nanoTime() - start));
  }

  Profile profile() {
    return executor.profile(plan.root(), columns(), tables);
  }

  /** The time leaves out what the recipient takes. */
  @Override
  public Duration forEachPart(Consumer<Result> recipient) {
    AtomicLong start = new AtomicLong(System.nanoTime());
    executor.stream(
        plan.root(),
        columns(),
        tables,
        part -> {
          long handedOver = System.nanoTime();
          recipient.accept(part);
          start.addAndGet(System.nanoTime() - handedOver);
        });
    return Duration.ofNanos(System.nanoTime() - start.get());
  }

  private List<Column> columns() {
    return Lists.map(outputs(), Query.Output::column);
  }
}
