package dev.iguazu.stress.harness;

import static java.util.Objects.requireNonNull;

import dev.iguazu.executor.Executor;
import dev.iguazu.executor.pipeline.Granularity;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.Driver;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** The planners and the executor that a test's clients share. Thread-safe. */
final class Rig implements AutoCloseable {
  /** A planner on actors, and whether anyone has begun to close it. */
  record Running(Planner planner, AtomicBoolean isClosing) {}

  private final Supplier<Planner.Builder> settings;
  private final int threads;
  private final AtomicReference<Running> onActors;
  final Planner inline;
  final Running simulated;
  final Executor executor;

  Rig(Supplier<Planner.Builder> settings, int threads) {
    this.settings = settings;
    this.threads = threads;
    this.inline = start(Driver.INLINE).planner;
    this.simulated = start(Driver.SIMULATION);
    this.onActors = new AtomicReference<>(start(Driver.ACTORS));
    this.executor = new Executor(threads, new Granularity(16, 64));
  }

  private Running start(Driver driver) {
    // It is the search that is tested, which a cached plan would skip.
    return new Running(
        settings.get().threads(threads).driver(driver).cacheBytes(0).planStore(null).build(),
        new AtomicBoolean());
  }

  Running plannerOn(Driver driver) {
    return driver == Driver.SIMULATION ? simulated : requireNonNull(onActors.get());
  }

  /** Closes the planner on actors, with whatever it is doing, and puts another in its place. */
  void replacePlanner() {
    close(requireNonNull(onActors.getAndSet(start(Driver.ACTORS))));
  }

  private static void close(Running running) {
    running.isClosing.set(true);
    running.planner.close();
  }

  @Override
  public void close() {
    close(plannerOn(Driver.ACTORS));
    close(simulated);
    inline.close();
    executor.close();
  }
}
