package dev.iguazu.executor.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.Validity;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.reader.BinaryValues;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.schema.ColumnSchema;
import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.function.Dates;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.function.IntConsumer;

/** Copies one Parquet column into a sink, without boxing if the two store values alike. */
final class ParquetColumn {
  private final ColumnReader reader;
  private final ColumnSchema schema;
  private final DataType type;
  private final ColumnSink sink;
  private final boolean storedAlike;
  private final boolean unsigned;

  ParquetColumn(ColumnReader reader, DataType type, ColumnSink sink) {
    this.reader = reader;
    this.schema = reader.getColumnSchema();
    this.type = type;
    this.sink = sink;
    this.storedAlike = type.comparesDirectlyWith(sink.column().type());
    this.unsigned = schema.logicalType() instanceof LogicalType.IntType i && !i.isSigned();
  }

  void copy() throws IOException {
    while (reader.nextBatch()) {
      Validity validity = reader.getLeafValidity();
      IntConsumer appender = batchAppender();
      for (int row = 0, rows = reader.getRecordCount(); row < rows; row++) {
        if (validity.isNull(row)) {
          sink.appendNull();
        } else {
          appender.accept(row);
        }
      }
    }
  }

  private IntConsumer batchAppender() {
    return switch (schema.type()) {
      case BOOLEAN -> {
        boolean[] values = reader.getBooleans();
        yield row -> sink.appendConverted(values[row], type);
      }
      case INT32 -> {
        int[] values = reader.getInts();
        yield row -> appendLong(unsigned ? Integer.toUnsignedLong(values[row]) : values[row]);
      }
      case INT64 -> longAppender(reader.getLongs());
      case FLOAT -> {
        float[] values = reader.getFloats();
        yield row -> appendDouble(values[row]);
      }
      case DOUBLE -> {
        double[] values = reader.getDoubles();
        yield row -> appendDouble(values[row]);
      }
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
        BinaryValues values = reader.getBinaryValues();
        yield row -> appendBytes(values.buffer(row), values.start(row), values.end(row));
      }
    };
  }

  private IntConsumer longAppender(long[] values) {
    if (schema.logicalType() instanceof LogicalType.TimestampType timestamp) {
      return row -> appendLong(toMicros(values[row], timestamp.unit()));
    }
    return unsigned
        ? row -> sink.appendParsed(Long.toUnsignedString(values[row]))
        : row -> appendLong(values[row]);
  }

  private static long toMicros(long time, LogicalType.TimeUnit unit) {
    long limit = unit == LogicalType.TimeUnit.MILLIS ? Long.MAX_VALUE / 1000 : Long.MAX_VALUE;
    checkFinite(time, limit);
    return switch (unit) {
      case MILLIS -> time * 1000;
      case MICROS -> time;
      case NANOS -> Math.floorDiv(time, 1000);
    };
  }

  /** Writers spell infinity as the greatest number that the field holds. */
  private static void checkFinite(long time, long limit) {
    if (time >= limit || time <= -limit) {
      throw new EvaluationException("infinite dates and timestamps are not supported");
    }
  }

  private void appendLong(long value) {
    if (type.kind() == TypeKind.DATE) {
      checkFinite(value, Integer.MAX_VALUE);
    }
    if (storedAlike) {
      sink.builder().appendLong(value);
    } else {
      sink.appendConverted(box(value), type);
    }
  }

  private Object box(long value) {
    return switch (type.kind()) {
      case DECIMAL -> BigDecimal.valueOf(value, type.scale());
      case DATE -> LocalDate.ofEpochDay(value);
      case TIMESTAMP -> Dates.toTimestamp(value);
      default -> value;
    };
  }

  private void appendDouble(double value) {
    if (storedAlike) {
      sink.builder().appendDouble(value);
    } else {
      sink.appendConverted(value, type);
    }
  }

  private void appendBytes(byte[] bytes, int from, int to) {
    if (type.kind() == TypeKind.DECIMAL) {
      BigInteger unscaled = new BigInteger(bytes, from, to - from);
      if (unscaled.bitLength() < Long.SIZE) {
        appendLong(unscaled.longValue());
      } else {
        sink.appendConverted(new BigDecimal(unscaled, type.scale()), type);
      }
    } else if (storedAlike) {
      sink.builder().appendText(bytes, from, to);
    } else {
      sink.appendParsed(new String(bytes, from, to - from, UTF_8));
    }
  }
}
