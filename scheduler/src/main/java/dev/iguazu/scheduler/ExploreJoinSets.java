package dev.iguazu.scheduler;

import dev.iguazu.costing.SubsetWalk;
import dev.iguazu.xforms.joinsearch.ConnectedSets;
import dev.iguazu.xforms.joinsearch.ExactSpace;

/** Makes a group of each set of a walk, and keeps splitting off work for others to steal. */
final class ExploreJoinSets extends Job {
  private static final int SETS_BETWEEN_SPLITS = 256;

  private final ExactSpace space;
  private final ConnectedSets sets;
  private final GroupsBySize found;

  ExploreJoinSets(ExactSpace space, ConnectedSets sets, GroupsBySize found) {
    this.space = space;
    this.sets = sets;
    this.found = found;
  }

  @Override
  Step start(Worker worker) {
    int visited = 0;
    SubsetWalk estimates = space.newEstimates();
    for (long set = sets.next(); set != 0; set = sets.next()) {
      int size = Long.bitCount(set);
      if (size > 1) {
        GroupsBySize.Shelf shelf = found.shelf(worker, size);
        shelf.groups().addInt(space.addGroup(set, estimates, shelf.allocator()));
      }
      if (++visited % SETS_BETWEEN_SPLITS == 0) {
        if (worker.search().watch().isOutOfTime()) {
          break;
        }
        ConnectedSets part = sets.split();
        if (part != null) {
          await(new ExploreJoinSets(space, part, found), worker);
        }
      }
    }
    return unused -> DONE;
  }
}
