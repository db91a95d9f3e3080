package dev.iguazu.planner.codec;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes trees of records, lists and plain values. Records are taken apart by their components, so
 * a new operator or statistic is covered without a line here.
 */
@SuppressWarnings("EnumOrdinal") // Only the very same build reads the bytes.
public final class ValueWriter {
  /** Says that a value is too large, or holds something that cannot be written. */
  public static final class Unwritable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unwritable(String reason) {
      super(reason);
    }
  }

  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
        }
      };

  private final UnaryOperator<Object> standIn;
  private final int mostBytes;

  /** Null where the bytes must not depend on which equal objects are the same one. */
  private final @Nullable IdentityHashMap<Object, Integer> finished;

  private ByteBuffer out = ByteBuffer.allocate(4096);
  private int depth;

  private ValueWriter(UnaryOperator<Object> standIn, int mostBytes, boolean notesRepeats) {
    this.standIn = standIn;
    this.mostBytes = mostBytes;
    this.finished = notesRepeats ? new IdentityHashMap<>() : null;
  }

  /**
   * Returns bytes for a {@link ValueReader}.
   *
   * @param standIn returns the very value, or else what to write in its place
   */
  public static byte[] compact(Object value, UnaryOperator<Object> standIn, int mostBytes) {
    return DeepStack.call(() -> new ValueWriter(standIn, mostBytes, true).bytesOf(value));
  }

  static byte[] canonical(Object value, UnaryOperator<Object> standIn) {
    return new ValueWriter(standIn, Integer.MAX_VALUE / 2, false).bytesOf(value);
  }

  private byte[] bytesOf(Object value) {
    write(value);
    return Arrays.copyOf(out.array(), out.position());
  }

  private void write(@Nullable Object value) {
    switch (value) {
      case null -> start(Tag.NULL, 0);
      case Boolean truth -> start(truth ? Tag.TRUE : Tag.FALSE, 0);
      case Integer number -> start(Tag.INT, Integer.BYTES).putInt(number);
      case Long number -> start(Tag.LONG, Long.BYTES).putLong(number);
      case Double number -> start(Tag.DOUBLE, Double.BYTES).putDouble(number);
      case LocalDate date -> start(Tag.DATE, Long.BYTES).putLong(date.toEpochDay());
      case LocalDateTime time ->
          start(Tag.TIMESTAMP, 2 * Long.BYTES)
              .putLong(time.toLocalDate().toEpochDay())
              .putLong(time.toLocalTime().toNanoOfDay());
      case BigDecimal number -> {
        start(Tag.DECIMAL, 0);
        write(number.toString());
      }
      case Enum<?> constant -> {
        start(Tag.ENUM, Integer.BYTES).putInt(constant.ordinal());
        write(constant.getDeclaringClass().getName());
      }
      case ColumnSet columns -> writeAll(Tag.COLUMN_SET, columns);
      case List<?> list -> writeAll(Tag.LIST, list);
      default -> writeOnce(value);
    }
  }

  private void writeAll(Tag tag, Collection<?> values) {
    start(tag, Integer.BYTES).putInt(values.size());
    values.forEach(this::write);
  }

  private void writeOnce(Object value) {
    Integer earlier = finished == null ? null : finished.get(value);
    if (earlier != null) {
      start(Tag.REPEAT, Integer.BYTES).putInt(earlier);
      return;
    }
    if (value instanceof String text) {
      // Chars, as UTF-8 would make two texts with different lone surrogates the same.
      start(Tag.TEXT, Integer.BYTES + 2L * text.length()).putInt(text.length());
      out.asCharBuffer().put(text);
      out.position(out.position() + 2 * text.length());
    } else {
      writeObject(value);
    }
    if (finished != null) {
      finished.put(value, finished.size());
    }
  }

  private void writeObject(Object value) {
    Object other = standIn.apply(value);
    if (!Lists.same(other, value)) {
      start(Tag.OUTSIDE, 0);
      write(other);
      return;
    }
    if (!(value instanceof Record)) {
      throw new Unwritable(value.getClass() + " is no record");
    }
    DeepStack.reachLevel(++depth);
    start(Tag.RECORD, 0);
    write(value.getClass().getName());
    for (Method accessor : ACCESSORS.get(value.getClass())) {
      try {
        write(accessor.invoke(value));
      } catch (ReflectiveOperationException e) {
        throw new Unwritable(e.toString());
      }
    }
    depth--;
  }

  /** Writes a tag, and makes room for so many bytes after it. */
  private ByteBuffer start(Tag tag, long bytes) {
    long needed = out.position() + 1L + bytes;
    if (needed > mostBytes) {
      throw new Unwritable("over " + mostBytes + " bytes");
    }
    if (needed > out.capacity()) {
      out = ByteBuffer.allocate((int) Math.min(2 * needed, mostBytes)).put(out.flip());
    }
    return out.put((byte) tag.ordinal());
  }
}
