package dev.iguazu.memo;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a join group's id by its set of at most 64 relations.
 *
 * <p>Lock-free, for any thread. A set has a fixed sequence of slots: a window in the first table,
 * then one in each larger table that overflow has added. It lives in the first slot of that
 * sequence that was free. Slots are written once, by CAS, so two threads with the same set meet at
 * the same slot, and growth moves nothing. The CAS releases the record that the id names, and
 * lookups acquire it.
 */
final class SetIndex {
  static final int ABSENT = 0;

  /** A table with a slot for every possible set is used if it is at most this much too large. */
  static final int DIRECT_SPARSITY = 16;

  static final int WINDOW = 16;
  static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(int[].class);

  private final IntToLongFunction setOf;
  private final int relations;
  private final int[] slots;
  private final boolean direct;
  private final int shift;
  private final AtomicReference<@Nullable SetIndex> overflow = new AtomicReference<>();

  SetIndex(int relations, long expectedSets, IntToLongFunction setOf) {
    int hashedBits = Long.SIZE - Long.numberOfLeadingZeros(Math.max(WINDOW, 2 * expectedSets));
    this.setOf = setOf;
    this.relations = relations;
    this.direct = relations < Integer.SIZE - 2 && 1L << relations <= DIRECT_SPARSITY * expectedSets;
    this.slots = new int[1 << (direct ? relations : hashedBits)];
    this.shift = Long.SIZE - hashedBits;
  }

  int find(long set) {
    return direct ? (int) SLOT.getAcquire(slots, (int) set) : probe(set, ABSENT);
  }

  /**
   * The groups were added before the job that asks, so plain reads do, and the loop can overlap
   * them.
   */
  void pairCuts(long set, long[] sides, int count) {
    long first = Long.lowestOneBit(set);
    int[] ids = slots;
    for (int i = 0; i < count; i++) {
      long left = (sides[i] & first) != 0 ? sides[i] : set ^ sides[i];
      sides[i] =
          direct
              ? JoinPair.of(ids[(int) left], ids[(int) (set ^ left)])
              : JoinPair.of(find(left), find(set ^ left));
    }
  }

  /** Returns the set's id, which is the given one if it had none. */
  int putIfAbsent(long set, int id) {
    if (!direct) {
      return probe(set, id);
    }
    int known = find(set);
    return known != ABSENT ? known : occupy((int) set, id);
  }

  /** Follows the set's sequence of slots, and takes the first free one unless the id is ABSENT. */
  private int probe(long set, int id) {
    int start = (int) ((set * HASH_MULTIPLIER) >>> shift);
    for (int i = 0; i < WINDOW; i++) {
      int slot = (start + i) & (slots.length - 1);
      int occupant = (int) SLOT.getAcquire(slots, slot);
      if (occupant == ABSENT) {
        if (id == ABSENT) {
          return ABSENT;
        }
        occupant = occupy(slot, id);
      }
      if (setOf.applyAsLong(occupant) == set) {
        return occupant;
      }
    }
    if (id != ABSENT && overflow.get() == null) {
      overflow.compareAndSet(null, new SetIndex(relations, slots.length, setOf));
    }
    SetIndex next = overflow.get();
    return next == null ? ABSENT : id == ABSENT ? next.find(set) : next.putIfAbsent(set, id);
  }

  private int occupy(int slot, int id) {
    int occupant = (int) SLOT.compareAndExchange(slots, slot, ABSENT, id);
    return Contention.won(occupant == ABSENT) ? id : occupant;
  }

  /** Returns a copy with room for so many sets. Nothing may be added to this one meanwhile. */
  SetIndex resized(long expectedSets) {
    SetIndex copy = new SetIndex(relations, expectedSets, setOf);
    ids().forEach(id -> copy.putIfAbsent(setOf.applyAsLong(id), id));
    return copy;
  }

  /** Lists the ids, while none is being added. */
  IntStream ids() {
    IntStream own = Arrays.stream(slots).filter(id -> id != ABSENT);
    SetIndex next = overflow.get();
    return next == null ? own : IntStream.concat(own, next.ids());
  }
}
