package dev.iguazu.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobClockTest {
  private long now;
  private final JobClock clock = new JobClock(() -> now);

  /** Takes some time, waits for its inputs, and takes as long again. */
  private final class Busy extends Job {
    private final long nanos;
    private final List<Job> inputs;

    Busy(long nanos, Job... inputs) {
      this.nanos = nanos;
      this.inputs = List.of(inputs);
    }

    @Override
    Step start(Worker worker) {
      now += nanos;
      inputs.forEach(input -> await(input, worker));
      return unused -> {
        now += nanos;
        return DONE;
      };
    }
  }

  @Test
  void theCriticalPathRunsThroughTheSlowestInput() {
    Job shared = new Busy(100);

    JobTimes times = run(new Busy(1, new Busy(10, shared), new Busy(10, shared), new Busy(50)));

    assertThat(times.work()).hasNanos(2 * (1 + 10 + 10 + 100 + 50));
    assertThat(times.criticalPath()).hasNanos(2 * (1 + 10 + 100));
  }

  @Test
  void serialPartsLimitTheSpeedUp() {
    JobTimes search = new JobTimes(Duration.ofNanos(50), Duration.ofNanos(90), Duration.ZERO);

    JobTimes whole = search.within(Duration.ofNanos(60));

    assertThat(whole.parallelism()).isEqualTo(10);
    assertThat(whole.speedUpOn(1)).isEqualTo(1);
    assertThat(whole.speedUpOn(9)).isEqualTo(5);
  }

  private JobTimes run(Job job) {
    Deque<Job> ready = new ArrayDeque<>(List.of(new Busy(0, job)));
    Worker worker =
        new Worker(null, 0) {
          @Override
          JobClock clock() {
            return clock;
          }

          @Override
          void schedule(Job next) {
            ready.push(next);
          }
        };
    while (!ready.isEmpty()) {
      ready.pop().resume(worker);
    }
    return clock.times(Duration.ofNanos(now));
  }
}
