package dev.iguazu.memo;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;

class GrowingSetLincheckTest {
  public static class Operations {
    private final GrowingSet<Integer> set = new GrowingSet<>();

    @Operation
    public boolean add(@Param(gen = IntGen.class, conf = "0:2") int element) {
      return set.add(element);
    }

    @Operation
    public List<Integer> snapshot() {
      return set.snapshot();
    }
  }

  public static class Specification {
    private final Set<Integer> set = new LinkedHashSet<>();

    public boolean add(int element) {
      return set.add(element);
    }

    public List<Integer> snapshot() {
      return List.copyOf(set);
    }
  }

  @Test
  void keepsEachElementOnceInOrderOfArrival() {
    ModelCheck.check(Operations.class, Specification.class);
  }
}
