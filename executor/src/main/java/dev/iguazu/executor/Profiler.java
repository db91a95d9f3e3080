package dev.iguazu.executor;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.GroupJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Stage;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts each operator's rows on all threads, and divides the calling thread's time among the
 * operators. That thread takes part in all the work, so the shares add up to the time of the query.
 */
final class Profiler {
  private static final class Meter {
    final LongAdder rows = new LongAdder();
    long nanos;
    boolean hasRun;
    boolean isReduced;
  }

  private final PlanNode root;
  private final IdentityHashMap<PlanNode, Meter> meters = new IdentityHashMap<>();
  private final IdentityHashMap<PlanNode, PlanNode> consumers = new IdentityHashMap<>();
  private final Thread caller = Thread.currentThread();
  private PlanNode current;
  private long lapStart = System.nanoTime();

  Profiler(PlanNode root) {
    this.root = root;
    this.current = root;
    for (PlanNode node : root.nodes()) {
      meters.put(node, new Meter());
      node.inputs().forEach(input -> consumers.put(input, node));
    }
  }

  /** Charges an operator for what it does at once. */
  void charge(PlanNode node, Runnable work) {
    PlanNode outer = current;
    lap(outer);
    current = node;
    work.run();
    lap(node);
    current = outer;
  }

  /**
   * Watches the rows that an operator streams. Takes whether filters from other scans have thinned
   * them.
   */
  Pipeline watch(PlanNode node, Pipeline output, boolean isReduced) {
    Meter meter = meterOf(node);
    meter.hasRun = true;
    meter.isReduced = isReduced || Lists.any(node.inputs(), input -> meterOf(input).isReduced);
    return output.then(
        batch -> new Probe(batch, node, consumers.getOrDefault(node, node), meterOf(node).rows));
  }

  /** Keeps the time of a scan its own even while its conditions pass no row. */
  Pipeline watchSource(PlanNode scan, Pipeline source) {
    return source.then(batch -> new Probe(batch, scan, scan, new LongAdder()));
  }

  Profile finish() {
    lap(root);
    IdentityHashMap<PlanNode, Profile.Actual> actuals = new IdentityHashMap<>();
    Set<PlanNode> read = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<PlanNode> belowJoins = Collections.newSetFromMap(new IdentityHashMap<>());
    for (PlanNode node : root.nodes()) {
      PlanNode consumer = consumers.get(node);
      Meter meter = meterOf(node);
      if (meter.hasRun
          && (consumer == null || (read.contains(consumer) && readsWhole(consumer, node)))) {
        read.add(node);
      }
      if (belowJoins.contains(node) || isJoin(node)) {
        belowJoins.addAll(node.inputs());
      }
      // The rows that a filter drops are missed up to the join that it came from, which may be the
      // highest.
      boolean isWhole = read.contains(node) && !(meter.isReduced && belowJoins.contains(node));
      actuals.put(
          node, new Profile.Actual(meter.rows.sum(), Duration.ofNanos(meter.nanos), isWhole));
    }
    return new Profile(root, actuals);
  }

  /** An operator that has no rows may not have asked an input for any. */
  private boolean readsWhole(PlanNode consumer, PlanNode input) {
    return switch (consumer.operator()) {
      case Slice _ -> false;
      case Iterate _ when Lists.same(input, consumer.right()) -> false;
      default ->
          !(isJoin(consumer) || consumer.operator() instanceof TopN)
              || meterOf(consumer).rows.sum() > 0
              || meterOf(input).rows.sum() > 0;
    };
  }

  private static boolean isJoin(PlanNode node) {
    return node.operator() instanceof JoinOperator
        || node.operator() instanceof MultiwayJoin
        || node.operator() instanceof GroupJoin;
  }

  /** Charges the calling thread's time since the last lap. */
  private void lap(PlanNode spentIn) {
    if (caller.equals(Thread.currentThread())) {
      long now = System.nanoTime();
      meterOf(spentIn).nanos += now - lapStart;
      lapStart = now;
    }
  }

  private Meter meterOf(PlanNode node) {
    return requireNonNull(meters.get(node));
  }

  /**
   * Stands between two operators. Rows come from the one, and control comes back from the other.
   */
  private final class Probe implements Stage {
    private final Batch batch;
    private final PlanNode producer;
    private final PlanNode consumer;
    private final LongAdder rows;

    Probe(Batch batch, PlanNode producer, PlanNode consumer, LongAdder rows) {
      this.batch = batch;
      this.producer = producer;
      this.consumer = consumer;
      this.rows = rows;
      lap(current);
    }

    @Override
    public Batch output() {
      return batch;
    }

    @Override
    public void first() {
      rows.add(batch.size());
      lap(producer);
    }

    @Override
    public boolean next() {
      lap(consumer);
      return false;
    }
  }
}
