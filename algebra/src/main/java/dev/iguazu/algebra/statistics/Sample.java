package dev.iguazu.algebra.statistics;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.function.Values;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column's values in some rows of its table, which are in random order and the same for all its
 * columns. Immutable.
 */
public final class Sample {
  public static final int MOST_ROWS = 2000;

  private final @Nullable Object[] values;
  private final int[] ascending;

  public Sample(List<? extends @Nullable Object> values) {
    this.values = values.toArray();
    this.ascending =
        IntStream.range(0, values.size())
            .filter(row -> values.get(row) != null)
            .boxed()
            .sorted((a, b) ->
                Values.compare(requireNonNull(values.get(a)), requireNonNull(values.get(b))))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  public int size() {
    return values.length;
  }

  public @Nullable Object get(int row) {
    return values[row];
  }

  /** Counts the rows that are not NULL, each of which has a rank by its value. */
  public int ranks() {
    return ascending.length;
  }

  public int rowAt(int rank) {
    return ascending[rank];
  }

  /**
   * Returns the first rank whose value passes a test that all greater ones pass too, or {@link
   * #ranks}.
   */
  public int firstRank(Predicate<Object> test) {
    int low = 0;
    int high = ascending.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(requireNonNull(values[ascending[middle]]))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
