package dev.iguazu.memo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.algebra.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoTest {
  private static final int RULES = 130;

  private final Memo memo =
      new Memo(
          RULES, (operator, inputs) -> new Estimate(inputs.size(), Map.of(), List.of(), List.of()));

  @Test
  void equalTreesShareTheirGroups() {
    List<List<Group>> groups =
        Race.run(thread -> IntStream.range(0, 5000).mapToObj(i -> memo.insert(limit(i))).toList());

    assertThat(new HashSet<>(groups)).hasSize(1);
    assertThat(memo.groups()).hasSize(5001);
  }

  @Test
  void alternativesAreKeptOnceEach() {
    Group group = memo.insert(limit(0));

    List<Long> added =
        Race.run(
            thread ->
                IntStream.range(0, 500)
                    .filter(i -> memo.addAlternative(group, limit(i), List.of()))
                    .count());

    assertThat(added.stream().mapToLong(Long::longValue).sum()).isEqualTo(499);
    assertThat(group.expressions()).hasSize(500).doesNotHaveDuplicates();
  }

  @Test
  void overlappingClaimsWinEachRuleOnce() {
    RuleClaims claims = memo.insert(limit(0)).claims();

    List<RuleMask> won =
        Race.run(thread -> claims.claim(RuleMask.of(RULES, rule -> rule % 5 != thread)));

    List<Integer> rules = new ArrayList<>();
    for (RuleMask mask : won) {
      for (int rule = mask.first(); rule >= 0; rule = mask.after(rule)) {
        rules.add(rule);
      }
    }
    assertThat(rules)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, RULES).boxed().toList());
  }

  @Test
  void theCheapestOfferWinsForItsOrderOnly() {
    Group group = memo.insert(limit(0));

    Race.run(
        thread -> {
          for (int cost = 20_000; cost > 0; cost--) {
            group.offer(Ordering.ANY, plan(cost + thread));
          }
          return thread;
        });

    assertThat(group.winner(Ordering.ANY)).isEqualTo(plan(1));
    assertThat(group.winner(Ordering.ascending(List.of(new Column(1, "t", "a", DataType.TEXT)))))
        .isNull();
  }

  private static Relation limit(int count) {
    return new Limit(ConstantRows.SINGLE, Ordering.ANY, 0, count);
  }

  private static PlanNode plan(double cost) {
    return new PlanNode(
        new PhysicalOperator.ListRows(List.of(), List.of(List.of())),
        List.of(),
        ColumnSet.EMPTY,
        1,
        cost);
  }
}
