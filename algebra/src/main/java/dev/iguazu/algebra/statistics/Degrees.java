package dev.iguazu.algebra.statistics;

import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * How many rows have each of some values of an integer or date column, for estimating joins.
 *
 * <p>It is a threshold sample: a value is listed if its {@linkplain #lot lot} is below its count
 * times the rate. So frequent values always are, and as all columns draw the same lots, two columns
 * list the same rare ones. Immutable, but for a cache.
 */
public final class Degrees {
  public static final int MOST_VALUES = 2048;

  private static final long SEED = 0x1906_2DE6_5EEDL;
  private static final int MOST_DERIVED = 1024;

  private final long[] values;
  private final long[] counts;
  private final double rate;
  private final Map<Object, Object> derived = new ConcurrentHashMap<>();

  /**
   * Takes ascending values, as {@link Values#toLong} gives them. At a rate of 1 they are all, and
   * at 0 they are only the most frequent.
   */
  public Degrees(long[] values, long[] counts, double rate) {
    this.values = values.clone();
    this.counts = counts.clone();
    this.rate = rate;
  }

  /** Whether a column of a type can have degrees. */
  public static boolean suit(DataType type) {
    return type.kind().isInteger() || type.kind() == TypeKind.DATE;
  }

  /**
   * Returns a number from 0 to 1 that is as good as random. Files depend on it, so it never
   * changes.
   */
  public static double lot(long value) {
    long mixed = (value ^ SEED) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return ((mixed ^ (mixed >>> 31)) >>> 11) * 0x1p-53;
  }

  public int size() {
    return values.length;
  }

  public long value(int position) {
    return values[position];
  }

  public long count(int position) {
    return counts[position];
  }

  public double rate() {
    return rate;
  }

  /** Returns the count of a value, or 0 if it is not listed. */
  public long countOf(long value) {
    int position = Arrays.binarySearch(values, value);
    return position < 0 ? 0 : counts[position];
  }

  /** Whether a value would be listed even if one row had it. */
  public boolean covers(long value) {
    return lot(value) < rate;
  }

  /** Returns the chance that a value with a count is listed. */
  public double chanceOf(long count) {
    return Math.min(1, count * rate);
  }

  /**
   * Keeps what follows from these and other statistics alone, whatever the query. It forgets all
   * now and then, as the others may be out of date.
   */
  public <T> T derive(Object key, Class<T> type, Supplier<T> derivation) {
    Object known = derived.get(key);
    if (known == null) {
      known = derivation.get();
      if (derived.size() >= MOST_DERIVED) {
        derived.clear();
      }
      derived.put(key, known);
    }
    return type.cast(known);
  }
}
