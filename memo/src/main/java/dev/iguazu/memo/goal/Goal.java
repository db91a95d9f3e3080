package dev.iguazu.memo.goal;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.memo.Group;
import org.jspecify.annotations.Nullable;

/** A group's rows in a required order: what one winner is found for. */
public record Goal(Group group, Ordering ordering) {
  /**
   * Returns the goal for an input of a binding, which is a group unless the pattern looked inside.
   */
  public static Goal of(Relation input, Ordering ordering) {
    return new Goal((Group) input, ordering);
  }

  public @Nullable PlanNode winner() {
    return group.winner(ordering);
  }
}
