package dev.iguazu.memo;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.RelationSet;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * The groups of one join graph: one for each set of its relations that the search has reached.
 *
 * <p>There can be millions, so a group is an {@code int} id and a few {@code long}s in a chunk, not
 * an object. What few groups have (listed alternatives, ordered winners, relations beyond the first
 * 64) is kept in tables on the side.
 *
 * <p>Lock-free, for any thread. A record is filled before its id is published by CAS. Its winner is
 * written only by the thread that has claimed the stage's rule on it, and is to be read after that
 * thread's job has finished.
 */
public final class JoinGroups {
  /** The id of no group. */
  public static final int ABSENT = SetIndex.ABSENT;

  /** A merge join that delivers an order, on the given equivalences, most significant first. */
  public record OrderedWinner(double cost, long pair, List<Integer> keys) {}

  /** An order required of a group, in one stage of the search. */
  public record OrderedGoal(int group, int stage, List<Integer> equivalences) {}

  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

  // A record's hot words, which are all that costing reads of an input, and its cold ones.
  private static final int ROWS = 0;
  private static final int COST = 1;
  private static final int ORDERED_BOUND = 2;
  private static final int HOT_WORDS = 3;
  private static final int SET = 0;
  private static final int WINNER = 1;
  private static final int CLAIMS = 2;

  private final RecordChunks records;
  private final InternTable<RelationSet, Integer> wideIds = new InternTable<>();
  private final InternTable<Integer, AtomicReference<RelationSet>> wideSets = new InternTable<>();
  private final InternTable<Integer, GrowingSet<Long>> alternatives = new InternTable<>();
  private final InternTable<OrderedGoal, OrderedWinner> orderedWinners = new InternTable<>();
  private final InternTable<Long, RuleClaims> pairClaims = new InternTable<>();
  private final int ruleCount;
  private SetIndex index;

  JoinGroups(int relations, int ruleCount) {
    this.records = new RecordChunks(HOT_WORDS, CLAIMS + RuleMask.wordsFor(ruleCount));
    this.ruleCount = ruleCount;
    this.index = new SetIndex(relations, 2L * relations, this::bits);
  }

  /** Returns the count of groups from which on {@link #expect} acts the same for any larger one. */
  public static long denseCount(int relations) {
    return Math.ceilDiv(1L << Math.min(relations, Long.SIZE - 2), SetIndex.DIRECT_SPARSITY);
  }

  /**
   * Makes lookups as fast as can be for so many groups. The table grows without this too. It may be
   * called only between stages, while no other thread uses these groups.
   */
  public void expect(long groups) {
    index = index.resized(groups);
  }

  /** Returns the group of a set of the first 64 relations, or {@link #ABSENT}. */
  public int find(long set) {
    return index.find(set);
  }

  /**
   * Replaces each cut of a set, given by one side, with its pair of groups. All must exist already.
   */
  public void pairCuts(long set, long[] sides, int count) {
    index.pairCuts(set, sides, count);
  }

  /** Returns the group of any set, or {@link #ABSENT}. */
  public int find(RelationSet set) {
    return set.isNarrow() ? find(set.bits()) : Objects.requireNonNullElse(wideIds.get(set), ABSENT);
  }

  /** Returns the group of a set, creating it without a winner if there is none. */
  public int intern(RelationSet set, double rows, Allocator allocator) {
    if (set.isNarrow()) {
      return intern(set.bits(), rows, allocator);
    }
    int fresh = prepare(0, rows, allocator);
    return keepIfNew(internWide(set, fresh), fresh, allocator);
  }

  /** Likewise, for a set of the first 64 relations. */
  public int intern(long set, double rows, Allocator allocator) {
    int fresh = prepare(set, rows, allocator);
    return keepIfNew(index.putIfAbsent(set, fresh), fresh, allocator);
  }

  private int prepare(long set, double rows, Allocator allocator) {
    int fresh = records.peek(allocator);
    long[] chunk = records.chunk(fresh);
    write(chunk, fresh, ROWS, rows);
    write(chunk, fresh, COST, Double.POSITIVE_INFINITY);
    write(chunk, fresh, ORDERED_BOUND, Double.POSITIVE_INFINITY);
    chunk[records.coldOffset(chunk, fresh) + SET] = set;
    return fresh;
  }

  private int keepIfNew(int group, int fresh, Allocator allocator) {
    if (group == fresh) {
      records.take(allocator);
    }
    return group;
  }

  private int internWide(RelationSet set, int fresh) {
    // A record that loses the race is used again, so its set must be replaceable.
    wideSets.intern(fresh, unused -> new AtomicReference<>(set)).set(set);
    return wideIds.intern(set, unused -> fresh);
  }

  /** Returns a group's relations if all are among the first 64, else 0. */
  public long bits(int group) {
    long[] chunk = records.chunk(group);
    return chunk[records.coldOffset(chunk, group) + SET];
  }

  public RelationSet relations(int group) {
    long bits = bits(group);
    return bits != 0
        ? RelationSet.ofBits(bits)
        : requireNonNull(requireNonNull(wideSets.get(group)).get());
  }

  /** Returns a reader of the groups that exist by now. */
  public Figures figures() {
    return new Figures(records.directory());
  }

  /** Returns the winning {@link JoinPair} when no order is required; NONE for a single relation. */
  public long winner(int group) {
    long[] chunk = records.chunk(group);
    return (long) WORD.getAcquire(chunk, records.coldOffset(chunk, group) + WINNER);
  }

  /** Claims a rule on a group. Exactly one of all who ask is told true. */
  public boolean claim(int group, int rule) {
    long[] chunk = records.chunk(group);
    int word = records.coldOffset(chunk, group) + CLAIMS + rule / Long.SIZE;
    return RuleClaims.claim(chunk, word, 1L << rule) != 0;
  }

  public RuleMask claimed(int group) {
    long[] chunk = records.chunk(group);
    return RuleClaims.claimed(
        chunk, records.coldOffset(chunk, group) + CLAIMS, RuleMask.wordsFor(ruleCount));
  }

  /** Returns the claims of the rules that see one listed alternative. */
  public RuleClaims claimsOf(long pair) {
    return pairClaims.intern(pair, unused -> new RuleClaims(ruleCount));
  }

  /** Lists all the groups, in no particular order, once no thread adds any. */
  public List<Integer> all() {
    return Lists.concatenate(index.ids().boxed().toList(), wideIds.values());
  }

  /** Replaces the winner. The CAS releases its costs with it, and exposes a second writer. */
  public void publish(int group, long pair, double cost, double orderedBound) {
    long previous = winner(group);
    long[] chunk = records.chunk(group);
    write(chunk, group, COST, cost);
    write(chunk, group, ORDERED_BOUND, orderedBound);
    if (!WORD.compareAndSet(chunk, records.coldOffset(chunk, group) + WINNER, previous, pair)) {
      throw new IllegalStateException("two jobs costed the join of " + relations(group));
    }
  }

  /** Lists a {@link JoinPair} as a way to make a group. Returns whether it was new. */
  public boolean addAlternative(int group, long pair) {
    return alternatives.intern(group, unused -> new GrowingSet<>()).add(pair);
  }

  /** Returns the listed alternatives. Exact search lists none: it derives them from the graph. */
  public List<Long> alternatives(int group) {
    GrowingSet<Long> listed = alternatives.get(group);
    return listed == null ? List.of() : listed.snapshot();
  }

  /** Returns a goal's winner, found first if need be. Threads that race must find equal ones. */
  public OrderedWinner orderedWinner(
      OrderedGoal goal, Function<OrderedGoal, OrderedWinner> search) {
    return orderedWinners.intern(goal, search);
  }

  private void write(long[] chunk, int group, int word, double value) {
    chunk[records.offset(group) + word] = Double.doubleToRawLongBits(value);
  }

  /** Reads rows and costs. It holds its own list of chunks, so a loop needs no volatile read. */
  public static final class Figures {
    private final long[][] directory;

    private Figures(long[][] directory) {
      this.directory = directory;
    }

    public double rows(int group) {
      return read(group, ROWS);
    }

    /** Returns the cost of the winner when no order is required; infinite if there is none. */
    public double cost(int group) {
      return read(group, COST);
    }

    /** Returns a cost that no plan of the group beats if it delivers any order at all. */
    public double orderedBound(int group) {
      return read(group, ORDERED_BOUND);
    }

    private double read(int group, int word) {
      return Double.longBitsToDouble(
          RecordChunks.chunk(directory, group)[RecordChunks.positionOf(group) * HOT_WORDS + word]);
    }
  }
}
