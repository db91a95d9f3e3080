package dev.iguazu.memo;

import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Relation;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;

class MemoLincheckTest {
  /** A leaf, as the hash of a tree over groups would differ from one replay to the next. */
  private static Relation leaf(int rows) {
    return new ConstantRows(List.of(), Collections.nCopies(rows, List.of()));
  }

  @Param(name = "tree", gen = IntGen.class, conf = "0:1")
  public static class Operations {
    private static final RuleMask ALL = new RuleMask(new long[] {-1, -1, -1});

    private final Memo memo = Samples.memo();

    /** Only the first to reach a group wins its rule, so a duplicate group shows as a second. */
    @Operation
    public boolean insertAndClaim(@Param(name = "tree") int tree) {
      return memo.insert(leaf(tree)).claims().claim(ALL).contains(0);
    }

    @Operation
    public boolean addAlternative(@Param(name = "tree") int tree) {
      return memo.addAlternative(memo.insert(leaf(0)), leaf(tree), List.of());
    }
  }

  public static class Specification {
    private final Set<Integer> claimed = new HashSet<>();
    private final Set<Integer> alternatives = new HashSet<>(Set.of(0));

    public boolean insertAndClaim(int tree) {
      return claimed.add(tree);
    }

    public boolean addAlternative(int tree) {
      return alternatives.add(tree);
    }
  }

  @Test
  void equalTreesShareTheirGroups() {
    ModelCheck.check(Operations.class, Specification.class);
  }
}
