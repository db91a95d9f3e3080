package dev.iguazu.costing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LogarithmsTest {
  @Property(seed = "1")
  void aProductOfWholeNumbersComesBackWhole(
      @ForAll @IntRange(min = 1, max = 30_000) int one,
      @ForAll @IntRange(min = 1, max = 30_000) int other,
      @ForAll @IntRange(min = 1, max = 1_000_000) int cancelled) {
    long logarithm =
        Logarithms.of(one)
            + Logarithms.of(cancelled)
            + Logarithms.of(other)
            + Logarithms.of(1.0 / cancelled);

    assertThat(Logarithms.power(logarithm)).isEqualTo((double) one * other);
  }

  @Test
  void productsBeyondADoubleComeBack() {
    assertThat(Logarithms.power(50 * Logarithms.of(1e100) + 49 * Logarithms.of(1e-100)))
        .isCloseTo(1e100, withinPercentage(1e-6));
  }

  @Test
  void zeroLeavesLessThanARowHoweverOftenItIsTaken() {
    assertThat(Logarithms.power(Logarithms.of(0) + Logarithms.of(1e18))).isLessThan(1);
    assertThat(Logarithms.power(100_000 * Logarithms.of(0))).isLessThan(1);
  }
}
