package dev.iguazu.executor.file;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.function.Dates;
import dev.iguazu.algebra.function.Decimals;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.storage.ColumnBuilder;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes a file's values into a declared column. One that the column cannot hold exactly is an
 * {@link EvaluationException}: where a cast would round, loading refuses.
 */
final class ColumnSink {
  private static final int DATE_LENGTH = "2000-01-01".length();

  private final ColumnDefinition column;
  private final DataType type;
  private final ColumnBuilder builder;

  ColumnSink(ColumnDefinition column) {
    this.column = column;
    this.type = column.type();
    this.builder = new ColumnBuilder(type);
  }

  static StoredTable finish(List<ColumnSink> sinks, long rowCount, Path file) {
    if (rowCount > Integer.MAX_VALUE) {
      throw new IguazuException(file + " has more than " + Integer.MAX_VALUE + " rows");
    }
    Map<String, StoredColumn> columns = new LinkedHashMap<>();
    sinks.forEach(sink -> columns.put(sink.column.name(), sink.builder.build()));
    return new StoredTable((int) rowCount, columns);
  }

  ColumnDefinition column() {
    return column;
  }

  /** Returns the builder, for values that have the column's own type. */
  ColumnBuilder builder() {
    return builder;
  }

  void appendNull() {
    if (!column.nullable()) {
      throw new EvaluationException("NULL in a column that is declared NOT NULL");
    }
    builder.appendNull();
  }

  void appendParsed(@Nullable String text) {
    if (text == null) {
      appendNull();
    } else if (losesDigits(text) || losesTimeOfDay(text)) {
      throw inexact(text);
    } else {
      builder.appendParsed(text);
    }
  }

  private boolean losesDigits(String text) {
    if (type.kind() != TypeKind.DECIMAL) {
      return false;
    }
    int point = text.indexOf('.');
    boolean isShort = point < 0 || text.length() - point - 1 <= type.scale();
    if (isShort && text.indexOf('e') < 0 && text.indexOf('E') < 0) {
      return false;
    }
    return Decimals.parse(text, type).compareTo(new BigDecimal(text.trim())) != 0;
  }

  private boolean losesTimeOfDay(String text) {
    return type.kind() == TypeKind.DATE
        && text.length() > DATE_LENGTH
        && Dates.startOfDay(Dates.parseDate(text)) != Dates.parseTimestamp(text);
  }

  /** Appends a boxed value of another type. */
  void appendConverted(Object value, DataType from) {
    if (value instanceof String text) {
      appendParsed(text);
      return;
    }
    Object converted = Casts.cast(value, from, type);
    // Whoever declares a double has asked for an approximation.
    if (type.kind() != TypeKind.DOUBLE
        && Values.compare(Casts.cast(converted, type, from), value) != 0) {
      throw inexact(Values.format(value));
    }
    builder.append(converted);
  }

  private EvaluationException inexact(String value) {
    return new EvaluationException("type " + type + " cannot hold \"" + value + "\" exactly");
  }
}
