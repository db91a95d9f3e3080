package dev.iguazu.memo;

import static dev.iguazu.memo.Samples.RULES;
import static dev.iguazu.memo.Samples.limit;
import static dev.iguazu.memo.Samples.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.type.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoTest {
  private final Memo memo = Samples.memo();

  @Test
  void equalTreesShareTheirGroups() {
    List<List<Group>> groups =
        Race.run(thread -> IntStream.range(0, 5000).mapToObj(i -> memo.insert(limit(i))).toList());

    assertThat(new HashSet<>(groups)).hasSize(1);
    assertThat(memo.groups()).hasSize(5001);
  }

  @Test
  void aClaimWinsTheRulesThatAreLeft() {
    RuleClaims claims = memo.insert(limit(0)).claims();
    claims.claim(RuleMask.of(RULES, rule -> rule % 64 != 1));

    RuleMask won = claims.claim(RuleMask.of(RULES, rule -> true));

    assertThat(IntStream.iterate(won.first(), rule -> rule >= 0, won::after))
        .containsExactly(1, 65, 129);
  }

  @Test
  void anOfferWinsForItsOrderOnly() {
    Group group = memo.insert(limit(0));

    group.offer(Ordering.ANY, plan(1, 5));

    assertThat(group.winner(Ordering.ANY)).isEqualTo(plan(1, 5));
    assertThat(group.winner(Ordering.ascending(List.of(new Column(1, "t", "a", DataType.TEXT)))))
        .isNull();
  }
}
