package dev.iguazu.executor.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.function.Dates;
import dev.iguazu.algebra.function.Decimals;
import dev.iguazu.algebra.function.Doubles;
import dev.iguazu.algebra.function.Integers;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.TextPool;
import dev.iguazu.executor.vector.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes one column from values that one thread appends. Each full block is packed at once, so the
 * builder never holds much more than the column will.
 */
public final class ColumnBuilder {
  private final DataType type;
  private final Vector block;
  private final List<PackedLongs> values = new ArrayList<>();
  private final List<PackedLongs> excesses = new ArrayList<>();
  private final BitSet nulls = new BitSet();
  private final TextEncoder texts = new TextEncoder();
  private final BlockBounds bounds;
  private int size;

  public ColumnBuilder(DataType type) {
    this.type = type;
    this.block = new Vector(type);
    this.bounds = new BlockBounds(type);
  }

  /** Returns the rows of a column in another order. The two share their texts. */
  public static StoredColumn reordered(StoredColumn column, int[] rows) {
    ColumnBuilder builder = new ColumnBuilder(column.type());
    while (builder.size < rows.length) {
      int count = Math.min(StoredColumn.BLOCK_ROWS, rows.length - builder.size);
      column.gather(
          0, Arrays.copyOfRange(rows, builder.size, builder.size + count), count, builder.block);
      for (int row = 0; row < count; row++) {
        builder.nulls.set(builder.size++, builder.block.isNull(row));
      }
      builder.packBlock();
    }
    return builder.build(column.texts());
  }

  public DataType type() {
    return type;
  }

  public int size() {
    return size;
  }

  public void appendNull() {
    nulls.set(size);
    int row = newRow();
    block.values()[row] = 0;
    block.set(row, null);
  }

  public void appendBoolean(boolean value) {
    put(value ? 1 : 0);
  }

  /**
   * Appends an integer, a decimal without its point, a date in days since 1970 or a timestamp in
   * microseconds since 1970. A value outside the type is an {@link EvaluationException}.
   */
  public void appendLong(long value) {
    switch (type.kind()) {
      case SMALLINT, INTEGER, BIGINT -> put(Integers.checked(value, type));
      case DECIMAL -> {
        if (Decimals.fit(value, type.scale(), type) == Decimals.TOO_WIDE) {
          appendDecimal(BigDecimal.valueOf(value, type.scale()));
        } else {
          put(value);
        }
      }
      case DATE -> put(Integers.checked(value, DataType.INTEGER));
      case TIMESTAMP -> put(value);
      case BOOLEAN, DOUBLE, TEXT, INTERVAL ->
          throw new IllegalArgumentException("a long is no " + type);
    }
  }

  public void appendDouble(double value) {
    put(Double.doubleToRawLongBits(value));
  }

  /** Appends a decimal, rounded to the type's scale. */
  public void appendDecimal(BigDecimal value) {
    BigDecimal fitted = Decimals.fit(value, type);
    block.set(newRow(), fitted);
  }

  /** Appends the text that lies in {@code utf8} from {@code from} up to {@code to}. */
  public void appendText(byte[] utf8, int from, int to) {
    put(texts.encode(utf8, from, to));
  }

  /** Appends what a cast of the text to the column's type gives. */
  public void appendParsed(String text) {
    switch (type.kind()) {
      case BOOLEAN -> appendBoolean(Values.parseBoolean(text));
      case SMALLINT, INTEGER, BIGINT -> put(Integers.parse(text, type));
      case DECIMAL -> appendDecimal(Decimals.parse(text, type));
      case DOUBLE -> appendDouble(Doubles.parse(text));
      case DATE -> put(Dates.parseDate(text));
      case TIMESTAMP -> put(Dates.parseTimestamp(text));
      case INTERVAL -> append(Values.parse(text, type));
      case TEXT -> {
        byte[] utf8 = text.getBytes(UTF_8);
        appendText(utf8, 0, utf8.length);
      }
    }
  }

  /** Appends a {@linkplain TypeKind#valueClass boxed} value, or NULL. */
  public void append(@Nullable Object value) {
    switch (value) {
      case null -> appendNull();
      case String text -> appendParsed(text);
      case Long integer -> appendLong(integer);
      case BigDecimal decimal -> appendDecimal(decimal);
      default -> block.set(newRow(), value);
    }
  }

  private void put(long value) {
    int row = newRow();
    block.values()[row] = value;
  }

  private int newRow() {
    if (block.size() == StoredColumn.BLOCK_ROWS) {
      packBlock();
    }
    size = Capacity.checked(size + 1L);
    int row = block.size();
    block.resize(row + 1);
    return row;
  }

  private void packBlock() {
    if (block.isWide() || !excesses.isEmpty()) {
      while (excesses.size() < values.size()) {
        excesses.add(PackedLongs.of(new long[StoredColumn.BLOCK_ROWS], StoredColumn.BLOCK_ROWS));
      }
      excesses.add(PackedLongs.of(block.writableExcesses(), block.size()));
    }
    values.add(PackedLongs.of(block.values(), block.size()));
    if (!block.isText()) {
      bounds.add(block);
    }
    block.reset(0);
  }

  /** Returns the column. The builder must not be used again. */
  public StoredColumn build() {
    return build(texts.finish());
  }

  private StoredColumn build(TextPool pool) {
    if (block.size() > 0) {
      packBlock();
    }
    StoredColumn column =
        new StoredColumn(
            type,
            size,
            PackedLongs.concatenate(values),
            excesses.isEmpty() ? null : PackedLongs.concatenate(excesses),
            nulls,
            pool,
            bounds);
    values.clear();
    excesses.clear();
    return column;
  }
}
