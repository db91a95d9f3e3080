package dev.iguazu.executor.storage;

import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.TextPool;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable column: the longs of a {@link Vector}, packed, with a bitmap of NULLs and the bounds
 * of each block. Text has no bounds, as its codes have no order.
 */
public final class StoredColumn implements ColumnSource {
  public static final int BLOCK_ROWS = 8192;

  /** Receives a column's values without boxing. */
  public interface Visitor {
    /** Receives a long that is equal for equal values, and only for them if they fit in a long. */
    void visit(long key);

    void visitText(byte[] utf8, int from, int to);
  }

  private final DataType type;
  private final int size;
  private final PackedLongs values;
  private final @Nullable PackedLongs excesses;
  private final long[] nulls;
  private final int nullCount;
  private final TextPool texts;
  private final BlockBounds bounds;

  StoredColumn(
      DataType type,
      int size,
      PackedLongs values,
      @Nullable PackedLongs excesses,
      BitSet nulls,
      TextPool texts,
      BlockBounds bounds) {
    this.type = type;
    this.size = size;
    this.values = values;
    this.excesses = excesses;
    this.nullCount = nulls.cardinality();
    this.nulls = Arrays.copyOf(nulls.toLongArray(), nullCount == 0 ? 0 : size / Long.SIZE + 1);
    this.texts = texts;
    this.bounds = bounds;
  }

  public DataType type() {
    return type;
  }

  public int size() {
    return size;
  }

  public int nullCount() {
    return nullCount;
  }

  /** Returns the least value, boxed; null for text, or if there is none. */
  public @Nullable Object min() {
    return bounds.min();
  }

  /** Returns the greatest value, boxed; null for text, or if there is none. */
  public @Nullable Object max() {
    return bounds.max();
  }

  /** Returns one value, boxed. */
  public @Nullable Object value(int row) {
    Vector one = new Vector(type);
    read(row, 1, one);
    return one.get(0);
  }

  /** Visits each value but NULL at least once: a dictionary's texts exactly once. */
  public void visitValues(Visitor visitor) {
    for (int code = 0; code < texts.size(); code++) {
      visitor.visitText(texts.page(code), texts.start(code), texts.end(code));
    }
    Vector block = new Vector(type);
    for (int start = 0; start < size && !block.isText(); start += BLOCK_ROWS) {
      read(start, Math.min(BLOCK_ROWS, size - start), block);
      for (int row = 0; row < block.size(); row++) {
        if (!block.isNull(row)) {
          visitor.visit(block.orderKey(row) ^ Long.reverse(block.excess(row)));
        }
      }
    }
  }

  /**
   * Visits the long of each row that is not NULL, in order. It is the value of an integer or a
   * date.
   */
  public void visitLongs(LongConsumer visitor) {
    Vector block = new Vector(type);
    for (int start = 0; start < size; start += BLOCK_ROWS) {
      read(start, Math.min(BLOCK_ROWS, size - start), block);
      for (int row = 0; row < block.size(); row++) {
        if (!block.isNull(row)) {
          visitor.accept(block.values()[row]);
        }
      }
    }
  }

  /** Returns the boxed values of some rows. */
  public List<@Nullable Object> valuesAt(int[] rows) {
    Vector found = new Vector(type);
    gather(0, rows, rows.length, found);
    List<@Nullable Object> boxed = new ArrayList<>(rows.length);
    for (int row = 0; row < rows.length; row++) {
      boxed.add(found.get(row));
    }
    return boxed;
  }

  /** Returns the pool of a text column's codes. */
  public TextPool texts() {
    return texts;
  }

  /**
   * Returns the longs that its rows can hold, if each value has just one and they are less than
   * 2<sup>62</sup> apart; else null.
   */
  public @Nullable Extent domain() {
    if (type.kind() == TypeKind.TEXT) {
      return texts.isDictionary() ? new Extent(0, texts.size() - 1L) : null;
    }
    return comparesAsLongs() && bounds.extent().isWithin(1L << 62) ? bounds.extent() : null;
  }

  /** Returns the bounds of a block, or null unless the column compares as longs. */
  public @Nullable Extent extentOf(int block) {
    return comparesAsLongs() ? bounds.extentOf(block) : null;
  }

  private boolean comparesAsLongs() {
    return type.kind() != TypeKind.TEXT && type.equalMeansIdentical() && excesses == null;
  }

  /** Reads just the longs of consecutive rows, with no regard to NULLs. */
  public void readLongs(int start, int count, long[] target) {
    values.read(start, count, target);
  }

  /** Likewise, of listed rows. */
  public void gatherLongs(int[] rows, int count, long[] target) {
    values.gather(0, rows, count, target);
  }

  /** Keeps those of the listed rows that are not NULL, and returns their number. */
  public int dropNulls(int[] rows, int count) {
    if (nullCount == 0) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += (int) (~nulls[row >>> 6] >>> row) & 1;
    }
    return kept;
  }

  /** Whether a value in the block may compare so with the constant, the vector's first value. */
  public boolean mayHold(int block, Comparison.Operator operator, Vector constant) {
    return constant.isText() || bounds.mayHold(block, operator, constant);
  }

  @Override
  public void read(int start, int count, Vector target) {
    values.read(start, count, target.reset(count));
    target.shareTexts(texts);
    if (excesses != null) {
      excesses.read(start, count, target.writableExcesses());
    }
    if (nullCount > 0) {
      flagNulls(start, start + count, target.writableNulls());
    }
  }

  /** Visits only the NULLs, which are few in most columns. */
  private void flagNulls(int from, int to, boolean[] flags) {
    Arrays.fill(flags, 0, to - from, false);
    for (int word = from >>> 6; word <= to >>> 6; word++) {
      for (long bits = nulls[word]; bits != 0; bits &= bits - 1) {
        int row = (word << 6) + Long.numberOfTrailingZeros(bits);
        if (row >= from && row < to) {
          flags[row - from] = true;
        }
      }
    }
  }

  @Override
  public void gather(int start, int[] offsets, int count, Vector target) {
    values.gather(start, offsets, count, target.reset(count));
    target.shareTexts(texts);
    if (excesses != null) {
      excesses.gather(start, offsets, count, target.writableExcesses());
    }
    if (nullCount > 0) {
      boolean[] flags = target.writableNulls();
      for (int i = 0; i < count; i++) {
        flags[i] = isNull(start + offsets[i]);
      }
    }
  }

  private boolean isNull(int row) {
    return ((nulls[row >>> 6] >>> row) & 1) != 0;
  }
}
