package dev.iguazu.executor.file;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.SchemaNode;
import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.storage.StoredTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table in Parquet, whose columns are read in parallel. */
record ParquetFile(Path path) implements TableFile {
  private interface Reading<T> {
    T from(ParquetFileReader file) throws IOException;
  }

  @Override
  public List<ColumnDefinition> describe() {
    try (HardwoodContext context = HardwoodContext.create(1)) {
      List<SchemaNode> fields = withFile(context, ParquetFile::fields);
      List<String> names = Names.requireDistinct(namesOf(fields), path);
      return IntStream.range(0, names.size())
          .mapToObj(i -> define(names.get(i), fields.get(i)))
          .toList();
    }
  }

  /** An unsupported field is listed too, so that {@code SELECT *} fails and does not omit it. */
  private static ColumnDefinition define(String name, SchemaNode field) {
    DataType type = Objects.requireNonNullElse(ParquetTypes.of(field), DataType.TEXT);
    return new ColumnDefinition(name, type, field.repetitionType() != RepetitionType.REQUIRED);
  }

  @Override
  public StoredTable read(Table table, List<ColumnDefinition> wanted, int threads) {
    List<ColumnSink> sinks = wanted.stream().map(ColumnSink::new).toList();
    try (HardwoodContext context = HardwoodContext.create(threads)) {
      Tasks.runAll(Lists.map(sinks, sink -> () -> appendTo(sink, context)), threads);
      return ColumnSink.finish(sinks, rowCount(context), path);
    }
  }

  long rowCount(HardwoodContext context) {
    return withFile(context, file -> file.getFileMetaData().numRows());
  }

  void appendTo(ColumnSink sink, HardwoodContext context) {
    withFile(context, file -> copy(file, sink));
  }

  private ColumnSink copy(ParquetFileReader file, ColumnSink sink) throws IOException {
    ColumnDefinition column = sink.column();
    int position = Names.find(column.name(), namesOf(fields(file)), path);
    if (position < 0) {
      throw new IguazuException(path + " has no column \"" + column.name() + "\"");
    }
    SchemaNode field = fields(file).get(position);
    DataType type = ParquetTypes.of(field);
    if (type == null) {
      throw failure("", column, "Parquet type " + ParquetTypes.nameOf(field) + " is not supported");
    }
    if (!Casts.isDefined(type, column.type())) {
      throw failure("", column, "the file has " + type + ", but the schema says " + column.type());
    }
    int rowsBefore = sink.builder().size();
    try (ColumnReader reader =
        file.columnReader(((SchemaNode.PrimitiveNode) field).columnIndex())) {
      new ParquetColumn(reader, type, sink).copy();
    } catch (EvaluationException e) {
      throw failure(", row " + (sink.builder().size() - rowsBefore + 1), column, e.getMessage());
    }
    return sink;
  }

  private IguazuException failure(String row, ColumnDefinition column, @Nullable String reason) {
    return new IguazuException(path + row + ", column \"" + column.name() + "\": " + reason);
  }

  private static List<SchemaNode> fields(ParquetFileReader file) {
    return file.getFileSchema().getRootNode().children();
  }

  private static List<String> namesOf(List<SchemaNode> fields) {
    return fields.stream().map(SchemaNode::name).toList();
  }

  private <T> T withFile(HardwoodContext context, Reading<T> reading) {
    try (ParquetFileReader file = ParquetFileReader.open(InputFile.of(path), context)) {
      return reading.from(file);
    } catch (IguazuException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // A damaged file can surface from the decoders as any kind of exception.
      throw FileFailure.reading(path, e);
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
