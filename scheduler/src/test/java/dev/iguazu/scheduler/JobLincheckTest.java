package dev.iguazu.scheduler;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has Lincheck interleave workers on small graphs of jobs, at each access to shared memory. */
class JobLincheckTest {
  private static final boolean LONG = Boolean.getBoolean("iguazu.long");

  private static final class Sum extends Job {
    private final Sum[] inputs;
    private int starts;
    private int resumptions;
    private int total;

    Sum(Sum... inputs) {
      this.inputs = inputs;
    }

    @Override
    Step start(Worker worker) {
      starts++;
      for (Sum input : inputs) {
        await(input, worker);
      }
      return this::addUp;
    }

    private Step addUp(Worker worker) {
      resumptions++;
      int sum = 1;
      for (Sum input : inputs) {
        sum += input.total;
      }
      total = sum;
      return DONE;
    }

    void validate() {
      assertEquals(1, starts, "starts");
      assertEquals(1, resumptions, "resumptions");
      int expected = 1;
      for (Sum input : inputs) {
        input.validate();
        expected += input.total;
      }
      assertEquals(expected, total, "total of the inputs when resumed");
    }
  }

  /** One stack for all threads, with few accesses to distract Lincheck from the jobs. */
  private static final class SharedWorker extends Worker {
    private record Ready(Job job, Ready below) {}

    private final AtomicReference<Ready> top = new AtomicReference<>();

    SharedWorker() {
      super(null, 0);
    }

    @Override
    JobClock clock() {
      return null;
    }

    @Override
    void schedule(Job job) {
      top.updateAndGet(below -> new Ready(job, below));
    }

    Job next() {
      Ready taken = top.getAndUpdate(ready -> ready == null ? null : ready.below);
      return taken == null ? null : taken.job;
    }
  }

  public abstract static class Graph {
    private final SharedWorker worker = new SharedWorker();
    private final List<Sum> roots;

    private Graph(List<Sum> roots) {
      this.roots = roots;
      roots.forEach(worker::schedule);
    }

    /** Whoever schedules a job looks at the stack again, so the last to leave finds it empty. */
    @Operation
    public void work() {
      for (Job job = worker.next(); job != null; job = worker.next()) {
        job.resume(worker);
      }
    }

    @Validate
    public void eachJobRanOnceAfterItsInputs() {
      roots.forEach(Sum::validate);
    }
  }

  /** Two jobs race to start a third, and to wait for it as it finishes. */
  public static class SharedInput extends Graph {
    public SharedInput() {
      this(new Sum());
    }

    private SharedInput(Sum input) {
      super(List.of(new Sum(input), new Sum(input)));
    }
  }

  /** Two jobs race to wake a third, whose step may still be running. */
  public static class SharedWaiter extends Graph {
    public SharedWaiter() {
      super(List.of(new Sum(new Sum(), new Sum())));
    }
  }

  /** A job waits for one that finished long ago, just as its other input finishes. */
  public static class FinishedInput extends Graph {
    public FinishedInput() {
      this(new Sum());
    }

    private FinishedInput(Sum input) {
      super(List.of(new Sum(new Sum(), input)));
      input.resume(new SharedWorker());
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {SharedInput.class, SharedWaiter.class, FinishedInput.class})
  void noWakeUpIsLostEarlyOrRepeated(Class<?> graph) {
    new ModelCheckingOptions()
        .checkObstructionFreedom(true)
        // A longer loop counts as spinning. Running all the jobs must not.
        .loopIterationsBeforeThreadSwitch(30)
        .threads(LONG ? 3 : 2)
        .actorsBefore(0)
        .actorsPerThread(1)
        .actorsAfter(0)
        .iterations(1)
        .invocationsPerIteration(LONG ? 20_000 : 500)
        .minimizeFailedScenario(false)
        .check(graph);
  }
}
