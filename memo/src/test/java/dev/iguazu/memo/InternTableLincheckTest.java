package dev.iguazu.memo;

import java.util.HashMap;
import java.util.Map;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InternTableLincheckTest {
  /** Keys 0 and 1 share a hash, so they form a chain. The third splits their slot, twice over. */
  record Key(int number) {
    @Override
    public int hashCode() {
      // Hashes that agree in their low 24 bits still agree in 8 after the table has spread them.
      return (number / 2) << 24;
    }
  }

  @Param(name = "key", gen = IntGen.class, conf = "0:2")
  public static class Operations {
    private final InternTable<Key, Integer> table = new InternTable<>();

    @Operation
    public int intern(@Param(name = "key") int key, int value) {
      return table.intern(new Key(key), unused -> value);
    }

    @Operation
    public Integer get(@Param(name = "key") int key) {
      return table.get(new Key(key));
    }
  }

  /** Another hash holds the slot from the start, so the first insertions race to split it. */
  public static class Occupied extends Operations {
    public Occupied() {
      intern(4, 0);
    }
  }

  public static class Specification {
    private final Map<Integer, Integer> table = new HashMap<>();

    public int intern(int key, int value) {
      return table.computeIfAbsent(key, unused -> value);
    }

    public Integer get(int key) {
      return table.get(key);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Operations.class, Occupied.class})
  void keepsTheFirstValueThroughCollisionsAndSplits(Class<?> operations) {
    ModelCheck.check(operations, Specification.class);
  }
}
