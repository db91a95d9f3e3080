package dev.iguazu.memo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.join.RelationSet;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinGroupsTest {
  private static final int RULES = 70;
  private static final int SETS = 30_000;

  /** Small graphs end up addressed directly, middling ones hashed, and large ones in the trie. */
  @ParameterizedTest
  @ValueSource(ints = {15, 64, 200})
  void racingThreadsAgreeOnOneGroupForEachSetWhileTheTableGrows(int relations) {
    JoinGroups groups = new JoinGroups(relations, RULES);
    List<RelationSet> sets =
        IntStream.rangeClosed(1, SETS).mapToObj(i -> spread(i, relations)).toList();
    LongAdder created = new LongAdder();

    List<List<Integer>> ids =
        Race.run(thread -> {
          Allocator allocator = new Allocator();
          List<Integer> mine =
              sets.stream().map(s -> groups.intern(s, s.size(), allocator)).toList();
          created.add(allocator.groupsCreated());
          return mine;
        });
    groups.expect(SETS);

    assertThat(new HashSet<>(ids)).hasSize(1);
    assertThat(created.sum()).isEqualTo(SETS);
    assertThat(sets.stream().map(groups::find)).isEqualTo(ids.getFirst());
    assertThat(ids.getFirst().stream().map(groups::relations)).isEqualTo(sets);
    assertThat(ids.getFirst())
        .allMatch(id -> groups.figures().rows(id) == groups.relations(id).size());
    assertThat(groups.find(spread(SETS + 1, relations))).isEqualTo(JoinGroups.ABSENT);
  }

  @Test
  void keepsAWinnerAndDistinctAlternatives() {
    JoinGroups groups = new JoinGroups(2, RULES);
    Allocator allocator = new Allocator();
    int left = groups.intern(RelationSet.of(0), 5, allocator);
    int right = groups.intern(RelationSet.of(1), 6, allocator);
    int both = groups.intern(RelationSet.below(2), 7, allocator);
    long pair = JoinPair.of(left, right);

    assertThat(groups.figures().cost(both)).isInfinite();
    assertThat(groups.addAlternative(both, pair)).isTrue();
    assertThat(groups.addAlternative(both, pair)).isFalse();
    groups.publish(both, JoinPair.implementedBy(pair, 69), 12.5, 20);

    long winner = groups.winner(both);
    assertThat(groups.alternatives(both)).containsExactly(pair);
    assertThat(List.of(JoinPair.left(winner), JoinPair.right(winner), JoinPair.rule(winner)))
        .containsExactly(left, right, 69);
    assertThat(groups.figures().cost(both)).isEqualTo(12.5);
    assertThat(groups.figures().orderedBound(both)).isEqualTo(20);
  }

  /** Spreads the 15 low bits of a number evenly over so many relations. */
  private static RelationSet spread(int number, int relations) {
    RelationSet set = RelationSet.EMPTY;
    for (int bit = 0; bit < 15; bit++) {
      if (((number >> bit) & 1) != 0) {
        set = set.union(RelationSet.of(bit * (relations - 1) / 14));
      }
    }
    return set;
  }
}
