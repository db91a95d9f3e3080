package dev.iguazu.planner.codec;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ValueWriter} wrote. Other bytes give some unchecked exception, or value. */
public final class ValueReader {
  private static final Tag[] TAGS = Tag.values();

  private final ByteBuffer in;
  private final RecordTypes types;
  private final UnaryOperator<Object> original;
  private final List<Object> finished = new ArrayList<>(256);
  private int depth;

  private ValueReader(ByteBuffer in, RecordTypes types, UnaryOperator<Object> original) {
    this.in = in;
    this.types = types;
    this.original = original;
  }

  /** Takes a function that returns what a stand-in stands for. The buffer is left as it is. */
  public static Object read(ByteBuffer bytes, RecordTypes types, UnaryOperator<Object> original) {
    return DeepStack.call(() -> new ValueReader(bytes.slice(), types, original).next(Object.class));
  }

  private <T> T next(Class<T> type) {
    return type.cast(requireNonNull(next()));
  }

  private @Nullable Object next() {
    return switch (TAGS[in.get()]) {
      case NULL -> null;
      case TRUE -> true;
      case FALSE -> false;
      case INT -> Integer.valueOf(in.getInt());
      case LONG -> Long.valueOf(in.getLong());
      case DOUBLE -> Double.valueOf(in.getDouble());
      case DECIMAL -> new BigDecimal(next(String.class));
      case DATE -> LocalDate.ofEpochDay(in.getLong());
      case TIMESTAMP ->
          LocalDate.ofEpochDay(in.getLong()).atTime(LocalTime.ofNanoOfDay(in.getLong()));
      case LIST -> list(Object.class);
      case COLUMN_SET -> ColumnSet.of(list(Column.class));
      case ENUM -> {
        int ordinal = in.getInt();
        yield types.constant(next(String.class), ordinal);
      }
      case TEXT -> noted(text());
      case RECORD -> noted(record());
      case OUTSIDE -> noted(original.apply(next(Object.class)));
      case REPEAT -> finished.get(in.getInt());
    };
  }

  private Object noted(Object value) {
    finished.add(value);
    return value;
  }

  private String text() {
    char[] chars = new char[count()];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = in.getChar();
    }
    return new String(chars);
  }

  private <T> List<T> list(Class<T> type) {
    int count = count();
    if (count <= 1) {
      return count == 0 ? List.of() : List.of(next(type));
    }
    List<T> values = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      values.add(next(type));
    }
    return List.copyOf(values);
  }

  /** Each part takes a byte at least, so a wrong count cannot fill the heap. */
  private int count() {
    return Objects.checkIndex(in.getInt(), in.remaining() + 1);
  }

  private Object record() {
    DeepStack.reachLevel(++depth);
    RecordTypes.Maker maker = types.maker(next(String.class));
    @Nullable Object[] components = new Object[maker.components()];
    for (int i = 0; i < components.length; i++) {
      components[i] = next();
    }
    depth--;
    return maker.make(components);
  }
}
