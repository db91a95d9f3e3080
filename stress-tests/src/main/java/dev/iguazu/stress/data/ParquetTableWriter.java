package dev.iguazu.stress.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.OutputFile;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.Compression;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import dev.iguazu.algebra.type.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a generated table as a Parquet file, which gets its name only once it is complete. */
final class ParquetTableWriter {
  private static final int BATCH_ROWS = 8192;
  private static final WriterConfig CONFIG =
      WriterConfig.builder().compression(Compression.snappy()).build();

  private ParquetTableWriter() {}

  static <R> void write(GeneratedTable<R> table, Path file) throws IOException {
    ParquetFileWriter writer = ParquetFileWriter.create(OutputFile.of(file), schema(table), CONFIG);
    try {
      List<R> rows = new ArrayList<>(BATCH_ROWS);
      for (Iterator<R> source = table.rows().iterator(); source.hasNext(); rows.clear()) {
        while (rows.size() < BATCH_ROWS && source.hasNext()) {
          rows.add(source.next());
        }
        writer
            .columnWriter()
            .writeBatch(
                batch -> table.columns().forEach(column -> fill(batch, column, rows, null)));
      }
    } catch (Throwable failure) {
      // Closing would publish the rows so far as if they were the whole table.
      writer.abort();
      throw failure;
    }
    writer.close();
  }

  private static FileSchema schema(GeneratedTable<?> table) {
    FileSchema.Builder schema = FileSchema.builder(table.name());
    for (GeneratedColumn<?> column : table.columns()) {
      DataType type = column.type();
      RepetitionType repetition =
          column instanceof GeneratedColumn.WithNulls
              ? RepetitionType.OPTIONAL
              : RepetitionType.REQUIRED;
      schema.primitive(
          column.name(),
          logicalType(type),
          repetition,
          stored -> stored.physicalType(physicalType(type)));
    }
    return schema.build();
  }

  private static PhysicalType physicalType(DataType type) {
    return switch (type.kind()) {
      case TEXT -> PhysicalType.BYTE_ARRAY;
      case INTEGER, DATE -> PhysicalType.INT32;
      default -> PhysicalType.INT64;
    };
  }

  private static LogicalType logicalType(DataType type) {
    return switch (type.kind()) {
      case INTEGER -> LogicalType.intType(Integer.SIZE, true);
      case BIGINT -> LogicalType.intType(Long.SIZE, true);
      case DECIMAL -> LogicalType.decimal(type.precision(), type.scale());
      case DATE -> LogicalType.date();
      case TEXT -> LogicalType.string();
      default -> throw new IllegalArgumentException("no generator makes " + type);
    };
  }

  /** Takes no {@code nulls} for a required column, for which the writer refuses them. */
  private static <R> void fill(
      ColumnBatch batch, GeneratedColumn<R> column, List<R> rows, boolean @Nullable [] nulls) {
    String name = column.name();
    switch (column) {
      case GeneratedColumn.WithNulls<R> optional -> {
        boolean[] found = new boolean[rows.size()];
        for (int row = 0; row < found.length; row++) {
          found[row] = optional.isNull().test(rows.get(row));
        }
        fill(batch, optional.values(), rows, found);
      }
      case GeneratedColumn.Texts<R> texts -> {
        byte[][] values = new byte[rows.size()][];
        Arrays.setAll(
            values,
            row ->
                nulls != null && nulls[row]
                    ? new byte[0]
                    : texts.value().apply(rows.get(row)).getBytes(UTF_8));
        var _ = nulls == null ? batch.bytes(name, values) : batch.bytes(name, values, nulls);
      }
      case GeneratedColumn.Numbers<R> numbers -> {
        long[] values = new long[rows.size()];
        Arrays.setAll(
            values,
            row -> nulls != null && nulls[row] ? 0 : numbers.value().applyAsLong(rows.get(row)));
        if (physicalType(column.type()) == PhysicalType.INT64) {
          var _ = nulls == null ? batch.longs(name, values) : batch.longs(name, values, nulls);
        } else {
          int[] narrow = Arrays.stream(values).mapToInt(Math::toIntExact).toArray();
          var _ = nulls == null ? batch.ints(name, narrow) : batch.ints(name, narrow, nulls);
        }
      }
    }
  }
}
