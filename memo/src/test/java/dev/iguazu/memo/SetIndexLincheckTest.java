package dev.iguazu.memo;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.ThreadIdGen;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SetIndexLincheckTest {
  private static final int RACED_KEYS = 3;

  /** An id is made of its set's key and of the thread that offered it. */
  private static int id(int key, int thread) {
    return key * ModelCheck.THREAD_NUMBERS + thread;
  }

  @Param(name = "key", gen = IntGen.class, conf = "1:" + RACED_KEYS)
  public abstract static class Operations {
    private final long setOfKeyOne;
    private final SetIndex index;

    Operations(int relations, long setOfKeyOne, int slotsTaken) {
      this.setOfKeyOne = setOfKeyOne;
      index = new SetIndex(relations, 1, id -> id / ModelCheck.THREAD_NUMBERS * setOfKeyOne);
      for (int key = RACED_KEYS + 1; key <= RACED_KEYS + slotsTaken; key++) {
        index.putIfAbsent(key * setOfKeyOne, id(key, 0));
      }
    }

    @Operation
    public int putIfAbsent(
        @Param(name = "key") int key, @Param(gen = ThreadIdGen.class) int thread) {
      return index.putIfAbsent(key * setOfKeyOne, id(key, thread));
    }

    @Operation
    public int find(@Param(name = "key") int key) {
      return index.find(key * setOfKeyOne);
    }
  }

  /** Its small multiples all hash to the first slot of any table. */
  private static final long COLLIDING =
      BigInteger.valueOf(SetIndex.HASH_MULTIPLIER).modInverse(BigInteger.TWO.pow(64)).longValue();

  public static class Direct extends Operations {
    public Direct() {
      super(2, 1, 0);
    }
  }

  public static class Hashed extends Operations {
    public Hashed() {
      super(Long.SIZE, COLLIDING, 0);
    }
  }

  public static class OneSlotLeft extends Operations {
    public OneSlotLeft() {
      super(Long.SIZE, COLLIDING, SetIndex.WINDOW - 1);
    }
  }

  public static class Full extends Operations {
    public Full() {
      super(Long.SIZE, COLLIDING, SetIndex.WINDOW);
    }
  }

  public static class Specification {
    private final Map<Integer, Integer> ids = new HashMap<>();

    public int putIfAbsent(int key, int thread) {
      return ids.computeIfAbsent(key, unused -> id(key, thread));
    }

    public int find(int key) {
      return ids.getOrDefault(key, SetIndex.ABSENT);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Direct.class, Hashed.class, OneSlotLeft.class, Full.class})
  void keepsTheFirstIdOfEachSet(Class<?> operations) {
    ModelCheck.check(operations, Specification.class);
  }
}
