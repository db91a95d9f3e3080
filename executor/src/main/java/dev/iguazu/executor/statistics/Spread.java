package dev.iguazu.executor.statistics;

import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.statistics.ColumnValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a column's common values, histogram and sortedness in rows that are spread over its table.
 */
final class Spread {
  static final int ROWS = 10_000;

  private static final int MOST_COMMON = 100;
  private static final int BUCKETS = 100;

  /** A value that was seen less often may only have been lucky. */
  private static final int LEAST_SIGHTINGS = 5;

  private record Run(Object value, int count) {}

  private final List<Object> inRowOrder;
  private final List<Run> runs = new ArrayList<>();
  private final Set<Run> common = new LinkedHashSet<>();
  private final int rows;

  Spread(List<@Nullable Object> values, boolean isWholeTable) {
    this.rows = values.size();
    this.inRowOrder = values.stream().flatMap(Stream::ofNullable).toList();
    List<Object> sorted = inRowOrder.stream().sorted(Values::compare).toList();
    for (int start = 0, end = 1; end <= sorted.size(); end++) {
      if (end == sorted.size() || Values.compare(sorted.get(start), sorted.get(end)) != 0) {
        runs.add(new Run(sorted.get(start), end - start));
        start = end;
      }
    }
    // Where there are too many values to list, only those that stand out are worth it.
    double least =
        runs.size() <= MOST_COMMON
            ? 1
            : Math.max(isWholeTable ? 2 : LEAST_SIGHTINGS, 1.5 * sorted.size() / runs.size());
    runs.stream()
        .filter(run -> run.count >= least)
        .sorted(Comparator.comparingInt(run -> -run.count))
        .limit(MOST_COMMON)
        .forEach(common::add);
  }

  List<ColumnValues.Common> common() {
    return common.stream()
        .map(run -> new ColumnValues.Common(run.value, (double) run.count / rows))
        .toList();
  }

  List<Object> histogram() {
    List<Object> others = new ArrayList<>();
    runs.stream()
        .filter(run -> !common.contains(run))
        .forEach(run -> others.addAll(Collections.nCopies(run.count, run.value)));
    int buckets = Math.min(BUCKETS, others.size() - 1);
    return buckets < 1
        ? List.of()
        : IntStream.rangeClosed(0, buckets)
            .mapToObj(bound -> others.get(bound * (others.size() - 1) / buckets))
            .toList();
  }

  double sortedness() {
    long ascents =
        IntStream.range(1, inRowOrder.size())
            .filter(row -> Values.compare(inRowOrder.get(row - 1), inRowOrder.get(row)) <= 0)
            .count();
    return inRowOrder.size() < 2 ? 1 : (double) ascents / (inRowOrder.size() - 1);
  }
}
