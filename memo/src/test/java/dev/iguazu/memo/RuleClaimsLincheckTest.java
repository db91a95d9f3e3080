package dev.iguazu.memo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Test;

/** A claim is atomic within a word. Across words it is not, but each rule still has one winner. */
class RuleClaimsLincheckTest {
  private static final int RULES = 2 * Long.SIZE;
  private static final RuleMask ENDS = new RuleMask(new long[] {1, Long.MIN_VALUE});

  /** Rules 62 and 63 end the first word, and 64 and 65 begin the second. */
  @Param(name = "rule", gen = IntGen.class, conf = "62:65")
  public static class Operations {
    private final RuleClaims claims = new RuleClaims(RULES);
    private final Queue<RuleMask> endsWon = new ConcurrentLinkedQueue<>();

    @Operation
    public boolean claim(@Param(name = "rule") int rule) {
      long[] wanted = new long[2];
      wanted[rule / Long.SIZE] = 1L << rule;
      return claims.claim(new RuleMask(wanted)).contains(rule);
    }

    @Operation
    public boolean isClaimed(@Param(name = "rule") int rule) {
      return claims.claimed().contains(rule);
    }

    @Operation
    public void claimBothEnds() {
      endsWon.add(claims.claim(ENDS));
    }

    @Validate
    public void eachEndHasOneWinner() {
      if (!endsWon.isEmpty()) {
        assertEquals(1, endsWon.stream().filter(won -> won.contains(0)).count());
        assertEquals(1, endsWon.stream().filter(won -> won.contains(RULES - 1)).count());
      }
    }
  }

  public static class Specification {
    private final Set<Integer> claimed = new HashSet<>();

    public boolean claim(int rule) {
      return claimed.add(rule);
    }

    public boolean isClaimed(int rule) {
      return claimed.contains(rule);
    }

    public void claimBothEnds() {
      claimed.addAll(List.of(0, RULES - 1));
    }
  }

  @Test
  void eachRuleIsWonOnce() {
    ModelCheck.check(Operations.class, Specification.class);
  }
}
