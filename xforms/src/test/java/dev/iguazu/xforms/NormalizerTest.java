package dev.iguazu.xforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import dev.iguazu.xforms.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class NormalizerTest {
  /** Takes one off a limit's offset at each call, so it needs many passes. */
  private static final class CountDown implements Rewrite<Limit> {
    @Override
    public String description() {
      return "";
    }

    @Override
    public Pattern<Limit> pattern() {
      return Pattern.of(Limit.class);
    }

    @Override
    public Relation transform(Limit limit) {
      return limit.offset() == 0 ? limit : limit(limit.offset() - 1);
    }
  }

  /** Breaks the contract: it leaves a tree alone once, and changes it the next time. */
  private static final class Fickle implements Rewrite<Limit> {
    private int calls;

    @Override
    public String description() {
      return "";
    }

    @Override
    public Pattern<Limit> pattern() {
      return Pattern.of(Limit.class);
    }

    @Override
    public Relation transform(Limit limit) {
      return calls++ == 0 ? limit : ConstantRows.SINGLE;
    }
  }

  @Test
  void aRuleRunsUntilItChangesNothingAndIsThenSkippedOnEqualTrees() {
    RuleLog log = RuleLog.tracing(rule -> false);

    Relation result =
        Normalizer.normalize(union(limit(3), limit(0)), only(new CountDown()), log, Watch.NONE);

    assertThat(result).isEqualTo(union(limit(0), limit(0)));
    assertThat(log.tallies().getFirst().alternatives()).isEqualTo(3);
    assertThat(log.tallies().getFirst().calls()).isEqualTo(4);
    assertThat(log.tallies().getFirst().skipped()).isPositive();
  }

  @Test
  void withAssertionsOnASkippedCallIsChecked() {
    assertThatThrownBy(() ->
            Normalizer.normalize(
                union(limit(0), limit(0)), only(new Fickle()), RuleLog.OFF, Watch.NONE))
        .hasMessage("Fickle changes a tree that it once left alone");
  }

  private static RuleSet only(Rule rule) {
    return new RuleCatalogue(List.of(rule)).whole();
  }

  private static Relation limit(long offset) {
    return new Limit(ConstantRows.SINGLE, Ordering.ANY, offset, 1);
  }

  private static Relation union(Relation first, Relation second) {
    return new UnionAll(
        List.of(new Branch(first, List.of()), new Branch(second, List.of())), List.of());
  }
}
