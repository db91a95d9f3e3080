package dev.iguazu.executor.vector;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.Doubles;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.algebra.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A growable run of values of one type, each held in a long: a boolean as 0 or 1, a double as its
 * bits, a decimal unscaled, a date in days, a timestamp in microseconds, and a text as its code in
 * a {@link TextPool}. So one set of loops moves every type. The long of a NULL means nothing.
 *
 * <p>A decimal is its long plus 2<sup>64</sup> times its <i>excess</i>. The arrays of excesses and
 * of NULL flags exist only once a row needs them, which is what fast paths test. An interval is its
 * span, and keeps its months and days in the place of an excess, where they affect no order.
 */
public final class Vector implements ColumnSource {
  private static final TextPool NO_TEXTS = new TextPool();

  private final DataType type;
  private final boolean isText;
  private final boolean isDouble;
  private int size;
  private long[] values = new long[0];
  private boolean @Nullable [] nulls;
  private boolean @Nullable [] spareNulls;
  private long @Nullable [] excesses;
  private TextPool texts = NO_TEXTS;
  private boolean ownsTexts;

  public Vector(DataType type) {
    this.type = type;
    this.isText = type.kind() == TypeKind.TEXT;
    this.isDouble = type.kind() == TypeKind.DOUBLE;
  }

  public static Vector of(DataType type, List<Literal> literals) {
    Vector vector = new Vector(type);
    vector.resize(literals.size());
    for (int i = 0; i < literals.size(); i++) {
      vector.set(i, literals.get(i).value());
    }
    return vector;
  }

  public DataType type() {
    return type;
  }

  public int size() {
    return size;
  }

  /** Returns the array of longs, which may be longer than the vector. */
  public long[] values() {
    return values;
  }

  /** Returns the memory of its arrays, and of the texts that it has copied. */
  public long bytes() {
    long perRow = (long) Long.BYTES + (nulls == null ? 0 : 1) + (excesses == null ? 0 : Long.BYTES);
    return perRow * values.length + (ownsTexts ? texts.bytes() : 0);
  }

  public boolean isText() {
    return isText;
  }

  /** Whether some value may not fit its long. */
  public boolean isWide() {
    return excesses != null;
  }

  public boolean mayHaveNulls() {
    return nulls != null;
  }

  /** Whether the longs, NULLs aside, order and equal each other as the values do. */
  public boolean comparesAsLongs() {
    return !isText && !isDouble && excesses == null;
  }

  /** Whether the vector compares as longs and has no NULL. */
  public boolean isPlain() {
    return nulls == null && comparesAsLongs();
  }

  /** Returns a positive number that no absolute value of an exact number's long exceeds. */
  public double magnitude() {
    if (isWide()) {
      return Double.POSITIVE_INFINITY;
    }
    long bits = 0;
    for (int i = 0; i < size; i++) {
      bits |= values[i] ^ (values[i] >> 63);
    }
    return (double) bits + 1;
  }

  /** Whether a long that is in both vectors is sure to mean the same in both, NULLs aside. */
  public boolean isEncodedLike(Vector other) {
    return !isWide() && !other.isWide() && texts == other.texts;
  }

  /** Discards the contents, and returns an array for the longs of that many new rows. */
  public long[] reset(int newSize) {
    clearNulls();
    excesses = null;
    shareTexts(NO_TEXTS);
    resize(newSize);
    return values;
  }

  /** Makes every row's long its value. */
  public void clearNulls() {
    if (nulls != null) {
      Arrays.fill(nulls, 0, size, false);
      spareNulls = nulls;
      nulls = null;
    }
  }

  /** Grows or shrinks. New rows are not NULL, and their longs are still to be set. */
  public void resize(int newSize) {
    reserve(newSize);
    if (newSize < size && nulls != null) {
      Arrays.fill(nulls, newSize, size, false);
    }
    if (newSize < size && excesses != null) {
      Arrays.fill(excesses, newSize, size, 0);
    }
    size = newSize;
  }

  public void reserve(int capacity) {
    if (capacity > values.length) {
      values = Capacity.atLeast(values, capacity);
      nulls = nulls == null ? null : Arrays.copyOf(nulls, values.length);
      excesses = excesses == null ? null : Arrays.copyOf(excesses, values.length);
      spareNulls = null;
    }
  }

  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** Returns the NULL flags for writing, and so creates them. */
  public boolean[] writableNulls() {
    if (nulls == null) {
      nulls = spareNulls != null ? spareNulls : new boolean[values.length];
    }
    return nulls;
  }

  /** Makes each row NULL that is NULL in the other vector. */
  public void addNullsOf(Vector other) {
    boolean[] from = other.nulls;
    if (from != null) {
      boolean[] to = writableNulls();
      for (int i = 0; i < size; i++) {
        to[i] |= from[i];
      }
    }
  }

  public long excess(int row) {
    return excesses == null || type.kind() == TypeKind.INTERVAL ? 0 : excesses[row];
  }

  /** Returns what a copy needs beside the long: an excess, or an interval's months and days. */
  public long secondLong(int row) {
    return excesses == null ? 0 : excesses[row];
  }

  /** Returns the decimals' excesses for writing, and so creates them. */
  public long[] writableExcesses() {
    if (excesses == null) {
      excesses = new long[values.length];
    }
    return excesses;
  }

  public TextPool texts() {
    return texts;
  }

  /** Says which pool the codes belong to. The vector will not add to it. */
  public void shareTexts(TextPool pool) {
    texts = pool;
    ownsTexts = false;
  }

  public int code(int row) {
    return (int) values[row];
  }

  public double doubleAt(int row) {
    return Double.longBitsToDouble(values[row]);
  }

  public BigDecimal decimalAt(int row) {
    if (excess(row) == 0) {
      return BigDecimal.valueOf(values[row], type.scale());
    }
    BigInteger high = BigInteger.valueOf(excess(row)).shiftLeft(Long.SIZE);
    return new BigDecimal(high.add(BigInteger.valueOf(values[row])), type.scale());
  }

  /** Returns a long that orders as the value does, unless that is text or has an excess. */
  public long orderKey(int row) {
    return isDouble ? Doubles.orderKey(doubleAt(row)) : values[row];
  }

  /** Compares two values that are not NULL. */
  public int compare(int row, Vector other, int otherRow) {
    if (isText) {
      return texts.compare(code(row), other.texts, other.code(otherRow));
    }
    int sign = Long.compare(excess(row), other.excess(otherRow));
    return sign != 0 ? sign : Long.compare(orderKey(row), other.orderKey(otherRow));
  }

  /** Compares two values, with NULL equal to itself and greater than all others. */
  public int compareNullsLast(int row, Vector other, int otherRow) {
    boolean isNull = isNull(row);
    boolean otherIsNull = other.isNull(otherRow);
    return isNull || otherIsNull
        ? Boolean.compare(isNull, otherIsNull)
        : compare(row, other, otherRow);
  }

  /** Returns a value in its {@linkplain TypeKind#valueClass boxed form}. */
  public @Nullable Object get(int row) {
    if (isNull(row)) {
      return null;
    }
    return switch (type.kind()) {
      case DECIMAL -> decimalAt(row);
      case TEXT -> texts.get(code(row));
      case INTERVAL ->
          Interval.withSpan(
              (int) (secondLong(row) >> Integer.SIZE), (int) secondLong(row), values[row]);
      default -> Values.fromLong(values[row], type);
    };
  }

  /** Sets a new row from a boxed value. */
  public void set(int row, @Nullable Object value) {
    switch (value) {
      case null -> writableNulls()[row] = true;
      case BigDecimal decimal -> setDecimal(row, decimal);
      case String text -> values[row] = ownTexts().add(text);
      case Interval interval -> {
        values[row] = interval.span();
        writableExcesses()[row] =
            ((long) interval.months() << Integer.SIZE) | Integer.toUnsignedLong(interval.days());
      }
      default -> values[row] = Values.toLong(value);
    }
  }

  private void setDecimal(int row, BigDecimal decimal) {
    BigInteger unscaled = decimal.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
    values[row] = unscaled.longValue();
    if (unscaled.bitLength() >= Long.SIZE) {
      writableExcesses()[row] = unscaled.shiftRight(Long.SIZE).longValue() + (values[row] >>> 63);
    }
  }

  /** Overwrites a row with one of another vector. */
  public void copy(int row, Vector source, int sourceRow) {
    boolean isNull = source.isNull(sourceRow);
    if (isText && !isNull && !adoptsTextsOf(source)) {
      values[row] = ownTexts().add(source.texts, source.code(sourceRow));
    } else {
      values[row] = source.values[sourceRow];
    }
    if (isNull || nulls != null) {
      writableNulls()[row] = isNull;
    }
    if (source.secondLong(sourceRow) != 0 || excesses != null) {
      writableExcesses()[row] = source.secondLong(sourceRow);
    }
  }

  /** Adds all rows of another vector. */
  public void append(Vector source) {
    int start = size;
    int count = source.size;
    boolean copiesTexts = isText && source.texts.size() > 0 && !adoptsTextsOf(source);
    TextPool pool = copiesTexts ? ownTexts() : texts;
    resize(Capacity.checked((long) start + count));
    copyRange(source, 0, start, count);
    for (int i = 0; copiesTexts && i < count; i++) {
      if (!source.isNull(i)) {
        values[start + i] = pool.add(source.texts, source.code(i));
      }
    }
  }

  /**
   * Makes room in an empty vector for parts that threads then {@linkplain #place place}, and
   * returns true. If their texts lie in several pools, it appends them instead.
   */
  public boolean layOutOrAppend(List<Vector> parts, int rows) {
    reserve(rows);
    if (!parts.stream().allMatch(part -> part.texts.size() == 0 || adoptsTextsOf(part))) {
      parts.forEach(this::append);
      return false;
    }
    size = rows;
    nulls = Lists.any(parts, Vector::mayHaveNulls) ? new boolean[values.length] : null;
    excesses = Lists.any(parts, Vector::isWide) ? new long[values.length] : null;
    return true;
  }

  public void place(Vector part, int start) {
    copyRange(part, 0, start, part.size);
  }

  /** Likewise for a range of the only part's rows, each of which has a place of its own. */
  public void scatter(Vector part, int[] places, int from, int to) {
    for (int row = from; row < to; row++) {
      values[places[row]] = part.values[row];
    }
    for (int row = from; nulls != null && row < to; row++) {
      nulls[places[row]] = part.isNull(row);
    }
    for (int row = from; excesses != null && row < to; row++) {
      excesses[places[row]] = part.secondLong(row);
    }
  }

  /** Whether the source's codes are valid here, as they become if there is no text here yet. */
  private boolean adoptsTextsOf(Vector source) {
    if (texts.size() == 0) {
      shareTexts(source.texts);
    }
    return texts == source.texts;
  }

  /** Returns a pool that may be added to, having moved there the texts of a shared one. */
  private TextPool ownTexts() {
    if (!ownsTexts) {
      TextPool own = new TextPool();
      for (int i = 0; texts.size() > 0 && i < size; i++) {
        if (!isNull(i)) {
          values[i] = own.add(texts, code(i));
        }
      }
      texts = own;
      ownsTexts = true;
    }
    return texts;
  }

  private void copyRange(Vector source, int from, int to, int count) {
    System.arraycopy(source.values, from, values, to, count);
    if (source.nulls != null) {
      System.arraycopy(source.nulls, from, writableNulls(), to, count);
    }
    if (source.excesses != null) {
      System.arraycopy(source.excesses, from, writableExcesses(), to, count);
    }
  }

  @Override
  public void read(int start, int count, Vector target) {
    target.reset(count);
    target.shareTexts(texts);
    target.copyRange(this, start, 0, count);
  }

  @Override
  public void gather(int start, int[] offsets, int count, Vector target) {
    gather(values, start, offsets, count, target.reset(count));
    target.shareTexts(texts);
    if (nulls != null) {
      boolean[] to = target.writableNulls();
      for (int i = 0; i < count; i++) {
        to[i] = nulls[start + offsets[i]];
      }
    }
    if (excesses != null) {
      gather(excesses, start, offsets, count, target.writableExcesses());
    }
  }

  private static void gather(long[] from, int start, int[] offsets, int count, long[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = from[start + offsets[i]];
    }
  }
}
