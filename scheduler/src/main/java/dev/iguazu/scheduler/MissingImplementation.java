package dev.iguazu.scheduler;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.CustomRelation;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Group;

/** Explains why a search ended without a plan, which only disabled rules can bring about. */
final class MissingImplementation {
  private MissingImplementation() {}

  static PlanningException in(Group root) {
    return new PlanningException("no enabled rule can implement " + culprit(root));
  }

  /** Names the lowest operator without a plan. If none lacks one, it is their order that does. */
  private static String culprit(Group group) {
    if (group.winner(Ordering.ANY) != null) {
      return "Sort";
    }
    Expression first = group.expressions().getFirst();
    // The inputs of an operator without any algorithm were never tried.
    boolean triedInputs = first.isJoin() || !group.implementations().isEmpty();
    for (Group input : first.inputs()) {
      if (triedInputs && input.winner(Ordering.ANY) == null) {
        return culprit(input);
      }
    }
    if (first.operator() instanceof CustomRelation custom) {
      return custom.kind().name();
    }
    return first.isJoin() ? "Join" : first.operator().getClass().getSimpleName();
  }
}
