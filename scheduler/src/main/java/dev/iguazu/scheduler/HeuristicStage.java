package dev.iguazu.scheduler;

import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.joinsearch.JoinTree;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;

/** A stage that looks for a better tree than a given one, within a budget of work. */
abstract class HeuristicStage extends Job {
  /** Makes a job worth some tens of microseconds. */
  static final long WORK_PER_JOB = 4096;

  /** With less work ahead, handing the search to the actors would take longer than finishing it. */
  private static final long LEAST_WORK_TO_SHARE = 200_000;

  final JoinSpace space;
  final long budget;
  private final LongAdder work = new LongAdder();
  JoinTree best;

  HeuristicStage(JoinSpace space, JoinTree best, long budget) {
    this.space = space;
    this.best = best;
    this.budget = budget;
  }

  /** Holds back the next step until a task has run, or has been dropped for lack of time. */
  final void fork(LongSupplier taskGivingItsWork, Worker worker) {
    await(
        new Job() {
          @Override
          Step start(Worker any) {
            if (!space.watch().isOutOfTime()) {
              work.add(taskGivingItsWork.getAsLong());
            }
            return DONE;
          }
        },
        worker);
  }

  /** Says how much work is about to be forked. */
  static void expect(long work, Worker worker) {
    if (work >= LEAST_WORK_TO_SHARE) {
      worker.search().markBig();
    }
  }

  /** Counts the work of the tasks that have finished. */
  final long work() {
    return work.sum();
  }
}
