package dev.iguazu.memo;

import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.ThreadIdGen;
import org.junit.jupiter.api.Test;

class GroupLincheckTest {
  /** A plan's rows tell which thread offered it, so a tie that replaces the winner shows. */
  public static class Operations {
    private final Group group = Samples.group();

    @Operation
    public void offer(
        @Param(gen = IntGen.class, conf = "1:4") int cost,
        @Param(gen = ThreadIdGen.class) int thread) {
      group.offer(Ordering.ANY, Samples.plan(thread, cost));
    }

    @Operation
    public PlanNode winner() {
      return group.winner(Ordering.ANY);
    }
  }

  /** Starts with a winner, so that all the races are over replacing it. */
  public static class Replacing extends Operations {
    public Replacing() {
      offer(5, 0);
    }
  }

  public static class Specification {
    private PlanNode winner;

    public void offer(int cost, int thread) {
      if (winner == null || cost < winner.cost()) {
        winner = Samples.plan(thread, cost);
      }
    }

    public PlanNode winner() {
      return winner;
    }
  }

  public static class ReplacingSpecification extends Specification {
    public ReplacingSpecification() {
      offer(5, 0);
    }
  }

  @Test
  void aGroupGetsItsFirstWinner() {
    ModelCheck.check(Operations.class, Specification.class);
  }

  @Test
  void onlyACheaperOfferReplacesTheWinner() {
    ModelCheck.check(Replacing.class, ReplacingSpecification.class);
  }
}
