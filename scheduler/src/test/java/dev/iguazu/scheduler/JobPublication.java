package dev.iguazu.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * A waiter is resumed once and sees what the job it waited for wrote, whether it arrives before
 * that job's end or after. jcstress runs this, and fails on any other outcome.
 */
@JCStressTest
@State
@Outcome(id = "1, 42", expect = ACCEPTABLE)
public class JobPublication {
  private static final Worker AT_ONCE =
      new Worker(null, 0) {
        @Override
        JobClock clock() {
          return null;
        }

        @Override
        void schedule(Job job) {
          job.resume(this);
        }
      };

  private int written;
  private int read;
  private int resumptions;

  private final Job writer =
      new Job() {
        @Override
        Step start(Worker worker) {
          written = 42;
          return DONE;
        }
      };

  @Actor
  public void waitOnly() {
    AT_ONCE.schedule(afterWriter(unused -> Job.DONE));
  }

  @Actor
  public void waitAndRead() {
    AT_ONCE.schedule(
        afterWriter(unused -> {
          resumptions++;
          read = written;
          return Job.DONE;
        }));
  }

  @Arbiter
  public void report(II_Result seen) {
    seen.r1 = resumptions;
    seen.r2 = read;
  }

  private Job afterWriter(Job.Step step) {
    return new Job() {
      @Override
      Step start(Worker worker) {
        await(writer, worker);
        return step;
      }
    };
  }
}
