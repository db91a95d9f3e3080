package dev.iguazu.scheduler;

import dev.iguazu.xforms.joinsearch.JoinStage;
import java.util.concurrent.atomic.LongAdder;
import org.agrona.collections.IntArrayList;

/** Finds the winners of a batch of join groups. */
final class CostJoinGroups extends Job {
  private final JoinStage stage;
  private final IntArrayList groups;
  private final int from;
  private final int to;
  private final LongAdder pairsCosted;

  CostJoinGroups(JoinStage stage, IntArrayList groups, int from, int to, LongAdder pairsCosted) {
    this.stage = stage;
    this.groups = groups;
    this.from = from;
    this.to = to;
    this.pairsCosted = pairsCosted;
  }

  @Override
  Step start(Worker worker) {
    if (!stage.space().watch().isOutOfTime()) {
      pairsCosted.add(stage.cost(worker.index(), groups, from, to));
    }
    return DONE;
  }
}
