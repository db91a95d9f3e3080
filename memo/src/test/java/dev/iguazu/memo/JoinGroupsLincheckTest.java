package dev.iguazu.memo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.iguazu.algebra.join.RelationSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.ThreadIdGen;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinGroupsLincheckTest {
  private static final int RELATIONS = 100;

  /** What a group reads as. Ids depend on who got a chunk first, so they are not compared. */
  public record Seen(int relation, double rows) {}

  @Param(name = "key", gen = IntGen.class, conf = "0:1")
  public abstract static class Interning {
    private final JoinGroups groups = new JoinGroups(RELATIONS, Samples.RULES);
    // A thread keeps its allocator, so that a record that lost a race is used again.
    private final Allocator[] allocators =
        Stream.generate(Allocator::new).limit(ModelCheck.THREAD_NUMBERS).toArray(Allocator[]::new);
    private final int first;

    Interning(int first) {
      this.first = first;
    }

    @Operation
    public Seen intern(@Param(name = "key") int key, @Param(gen = ThreadIdGen.class) int thread) {
      return read(groups.intern(RelationSet.of(first + key), thread, allocators[thread]));
    }

    @Operation
    public Seen find(@Param(name = "key") int key) {
      int group = groups.find(RelationSet.of(first + key));
      return group == JoinGroups.ABSENT ? null : read(group);
    }

    @Validate
    public void eachGroupWasCreatedOnce() {
      int created = 0;
      for (Allocator allocator : allocators) {
        created += allocator.groupsCreated();
      }
      int found = 0;
      for (int key = 0; key <= 1; key++) {
        found += groups.find(RelationSet.of(first + key)) == JoinGroups.ABSENT ? 0 : 1;
      }
      assertEquals(found, created);
    }

    private Seen read(int group) {
      return new Seen(groups.relations(group).first() - first, groups.figures().rows(group));
    }
  }

  public static class Narrow extends Interning {
    public Narrow() {
      super(0);
    }
  }

  public static class Wide extends Interning {
    public Wide() {
      super(Long.SIZE);
    }
  }

  public static class InterningSpecification {
    private final Map<Integer, Seen> groups = new HashMap<>();

    public Seen intern(int key, int thread) {
      return groups.computeIfAbsent(key, unused -> new Seen(key, thread));
    }

    public Seen find(int key) {
      return groups.get(key);
    }
  }

  public static class OneGroup {
    private final JoinGroups groups = new JoinGroups(2, Samples.RULES);
    private final int group = groups.intern(RelationSet.below(2), 1, new Allocator());

    @Operation
    public boolean claim(@Param(gen = IntGen.class, conf = "62:64") int rule) {
      return groups.claim(group, rule);
    }

    @Operation
    public boolean addAlternative(@Param(gen = IntGen.class, conf = "1:2") int pair) {
      return groups.addAlternative(group, pair);
    }

    @Operation
    public List<Long> alternatives() {
      return groups.alternatives(group);
    }
  }

  public static class OneGroupSpecification {
    private final Set<Integer> claimed = new HashSet<>();
    private final Set<Long> alternatives = new LinkedHashSet<>();

    public boolean claim(int rule) {
      return claimed.add(rule);
    }

    public boolean addAlternative(int pair) {
      return alternatives.add((long) pair);
    }

    public List<Long> alternatives() {
      return List.copyOf(alternatives);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Narrow.class, Wide.class})
  void eachSetHasOneGroup(Class<?> operations) {
    ModelCheck.check(operations, InterningSpecification.class);
  }

  @Test
  void aGroupTakesEachClaimAndAlternativeOnce() {
    ModelCheck.check(OneGroup.class, OneGroupSpecification.class);
  }
}
