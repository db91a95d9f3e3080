package dev.iguazu.executor.vector;

/** The least and the greatest of some longs. If there are none, the least is the greater. */
public record Extent(long min, long max) {
  public static final Extent NONE = new Extent(Long.MAX_VALUE, Long.MIN_VALUE);

  /** Leaves out NULLs. */
  public static Extent of(Vector vector) {
    long[] values = vector.values();
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0, count = vector.size(); i < count; i++) {
      if (!vector.isNull(i)) {
        min = Math.min(min, values[i]);
        max = Math.max(max, values[i]);
      }
    }
    return new Extent(min, max);
  }

  public boolean isEmpty() {
    return min > max;
  }

  /** Whether it spans at most so many longs. */
  public boolean isWithin(long most) {
    return isEmpty() || Long.compareUnsigned(max - min, most) < 0;
  }

  /** Returns how many longs it spans, if a long can say that. */
  public long length() {
    return isEmpty() ? 0 : max - min + 1;
  }

  public Extent union(Extent other) {
    return new Extent(Math.min(min, other.min), Math.max(max, other.max));
  }
}
