package dev.iguazu.executor.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.storage.ColumnBuilder;
import dev.iguazu.executor.storage.StoredColumn;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ColumnProfileTest {
  private static ColumnStatistics profile(DataType type, Stream<?> values) {
    ColumnBuilder builder = new ColumnBuilder(type);
    values.forEach(builder::append);
    StoredColumn column = builder.build();
    ColumnStatistics all = ColumnProfile.of(column, SampledRows.choose(column.size(), null));
    return new ColumnStatistics(all.distinct(), all.nullFraction(), all.min(), all.max());
  }

  @Test
  void isExactOnFewValues() {
    assertThat(profile(DataType.INTEGER, Stream.of(0L, 1L, -5L, 1L, null)))
        .isEqualTo(new ColumnStatistics(3.0, 0.2, -5L, 1L));
  }

  @Test
  void countsTheEmptyTextAndOrdersByCodePoint() {
    assertThat(profile(DataType.TEXT, Stream.of("z", "", "é", null)))
        .isEqualTo(new ColumnStatistics(3.0, 0.25, "", "é"));
  }

  @Test
  void hasNoRangeWithoutValues() {
    assertThat(profile(DataType.DATE, Stream.empty()))
        .isEqualTo(new ColumnStatistics(0.0, 0.0, null, null));
  }

  @Test
  void estimatesManyValuesCloselyAndRepeatably() {
    List<Long> values = LongStream.range(0, 300_000).map(i -> i % 100_000).boxed().toList();
    ColumnStatistics statistics = profile(DataType.BIGINT, values.stream());
    assertThat(statistics.distinct()).isCloseTo(100_000, withinPercentage(3));
    assertThat(profile(DataType.BIGINT, values.stream())).isEqualTo(statistics);
  }
}
