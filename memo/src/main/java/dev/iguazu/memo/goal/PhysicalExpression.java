package dev.iguazu.memo.goal;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.property.Ordering;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An algorithm for a group. What it needs of its inputs depends on what is required of it. */
@FunctionalInterface
public interface PhysicalExpression {
  /** An operator that meets a goal once its inputs meet theirs. */
  record Candidate(PhysicalOperator operator, List<Goal> inputs) {
    public Candidate(PhysicalOperator operator, Goal... inputs) {
      this(operator, List.of(inputs));
    }
  }

  /** Returns the way to deliver an order, or null if the algorithm cannot. */
  @Nullable Candidate deliver(Ordering required);

  /** Returns an algorithm that works in one way only, and delivers one order. */
  static PhysicalExpression delivering(Ordering delivered, Candidate candidate) {
    return required -> delivered.satisfies(required) ? candidate : null;
  }

  /** Returns an algorithm that needs no order of an operator's inputs, and delivers none. */
  static PhysicalExpression unordered(PhysicalOperator algorithm, Relation operator) {
    List<Goal> inputs = Lists.map(operator.inputs(), input -> Goal.of(input, Ordering.ANY));
    return delivering(Ordering.ANY, new Candidate(algorithm, inputs));
  }
}
