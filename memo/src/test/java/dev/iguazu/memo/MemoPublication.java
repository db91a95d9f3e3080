package dev.iguazu.memo;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * Whoever finds something in the memo sees it whole, as compiled and on real hardware. jcstress
 * runs these, and fails on any outcome that is not listed.
 */
public final class MemoPublication {
  private static final int NOTHING = -1;

  private MemoPublication() {}

  @JCStressTest
  @State
  @Outcome(
      id = {"-1, -1", "1, 2"},
      expect = ACCEPTABLE)
  public static class InternedValue {
    // Not final, as final fields would be safe without the table's help.
    private static final class Value {
      int first;
      int second;
    }

    private final InternTable<Integer, Value> table = new InternTable<>();

    @Actor
    public void write() {
      Value value = new Value();
      value.first = 1;
      value.second = 2;
      table.intern(0, unused -> value);
    }

    @Actor
    public void read(II_Result seen) {
      Value value = table.get(0);
      seen.r1 = value == null ? NOTHING : value.first;
      seen.r2 = value == null ? NOTHING : value.second;
    }
  }

  /** The record is the first of its chunk, so the directory that holds it must be seen too. */
  @JCStressTest
  @State
  @Outcome(
      id = {"-1, -1", "7, 1"},
      expect = ACCEPTABLE)
  public static class NarrowRecord {
    private final JoinGroups groups = new JoinGroups(2, 1);

    @Actor
    public void write() {
      groups.intern(RelationSet.of(1), 7, new Allocator());
    }

    @Actor
    public void read(II_Result seen) {
      readRecord(groups, RelationSet.of(1), seen);
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"-1, -1", "7, 64"},
      expect = ACCEPTABLE)
  public static class WideRecord {
    private static final RelationSet WIDE = RelationSet.of(Long.SIZE);

    private final JoinGroups groups = new JoinGroups(Long.SIZE + 1, 1);

    @Actor
    public void write() {
      groups.intern(WIDE, 7, new Allocator());
    }

    @Actor
    public void read(II_Result seen) {
      readRecord(groups, WIDE, seen);
    }
  }

  private static void readRecord(JoinGroups groups, RelationSet set, II_Result seen) {
    int group = groups.find(set);
    seen.r1 = group == JoinGroups.ABSENT ? NOTHING : (int) groups.figures().rows(group);
    seen.r2 = group == JoinGroups.ABSENT ? NOTHING : groups.relations(group).first();
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"-1, -1", "12, 20"},
      expect = ACCEPTABLE)
  public static class JoinWinner {
    private final JoinGroups groups = new JoinGroups(2, 1);
    private final int group = groups.intern(RelationSet.below(2), 7, new Allocator());
    private final JoinGroups.Figures figures = groups.figures();

    @Actor
    public void write() {
      groups.publish(group, JoinPair.of(1, 2), 12, 20);
    }

    @Actor
    public void read(II_Result seen) {
      boolean none = groups.winner(group) == JoinPair.NONE;
      seen.r1 = none ? NOTHING : (int) figures.cost(group);
      seen.r2 = none ? NOTHING : (int) figures.orderedBound(group);
    }
  }

  /** Each thread sees a whole plan no dearer than its own, and the cheaper one stays. */
  @JCStressTest
  @State
  @Outcome(
      id = {"11, 11, 11", "11, 22, 11"},
      expect = ACCEPTABLE)
  public static class GroupWinner {
    private final Group group = Samples.group();

    @Actor
    public void offerCheap(III_Result seen) {
      group.offer(Ordering.ANY, Samples.plan(10, 1));
      seen.r1 = rowsPlusCost();
    }

    @Actor
    public void offerDear(III_Result seen) {
      group.offer(Ordering.ANY, Samples.plan(20, 2));
      seen.r2 = rowsPlusCost();
    }

    @Arbiter
    public void readLast(III_Result seen) {
      seen.r3 = rowsPlusCost();
    }

    private int rowsPlusCost() {
      PlanNode winner = group.winner(Ordering.ANY);
      return (int) (winner.rows() + winner.cost());
    }
  }

  /** An id that is passed on finds its chunk, while its reader grows the directory as well. */
  @JCStressTest
  @State
  @Outcome(
      id = {"-1, 2", "1, 2"},
      expect = ACCEPTABLE)
  public static class GrowingDirectory {
    private final RecordChunks records = new RecordChunks(1, 0);
    private volatile int passedOn;

    @Actor
    public void write() {
      passedOn = add(1);
    }

    @Actor
    public void growAndRead(II_Result seen) {
      int own = add(2);
      int other = passedOn;
      seen.r1 = other == 0 ? NOTHING : valueOf(other);
      seen.r2 = valueOf(own);
    }

    private int add(int value) {
      int id = records.peek(new Allocator());
      records.chunk(id)[records.offset(id)] = value;
      return id;
    }

    private int valueOf(int id) {
      return (int) records.chunk(id)[records.offset(id)];
    }
  }
}
