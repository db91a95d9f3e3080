package dev.iguazu.executor.file;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.file.CsvRecords.Row;
import dev.iguazu.executor.storage.StoredTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table as separated text. One thread splits records, and several convert their columns. */
record CsvFile(Path path, char separator, boolean gzipped) implements TableFile {
  private static final int BATCH_FIELDS = 1 << 17;

  @Override
  public List<ColumnDefinition> describe() {
    return withRecords(this::infer);
  }

  @Override
  public StoredTable read(Table table, List<ColumnDefinition> wanted, int threads) {
    return withRecords(records -> load(records, table, wanted, threads));
  }

  private <T> T withRecords(Function<CsvRecords, T> reader) {
    try (InputStream bytes = Files.newInputStream(path);
        CsvRecords records = new CsvRecords(path, bytes, separator, gzipped)) {
      return reader.apply(records);
    } catch (IOException | UncheckedIOException e) {
      throw FileFailure.reading(path, e);
    }
  }

  private List<ColumnDefinition> infer(CsvRecords records) {
    Row header = records.next();
    if (header == null) {
      throw new IguazuException(path + " is empty, and no schema gives its columns");
    }
    List<String> names = new CsvHeader(path, header).columnNames();
    List<TypeInference> types = Stream.generate(TypeInference::new).limit(names.size()).toList();
    for (Row row = records.next(); row != null; row = records.next()) {
      for (int i = 0; i < names.size(); i++) {
        types.get(i).add(row.fields().get(i));
      }
    }
    for (int i = 0; i < names.size(); i++) {
      Optional<String> word = types.get(i).doubtfulWord();
      if (word.isPresent()) {
        throw new IguazuException(
            "%s, column \"%s\": \"%s\" stands among values of type %s; leave such fields empty for NULL, or declare the column as text in a schema"
                .formatted(path, names.get(i), word.get(), types.get(i).type()));
      }
    }
    return IntStream.range(0, names.size())
        .mapToObj(i -> new ColumnDefinition(names.get(i), types.get(i).type(), true))
        .toList();
  }

  private StoredTable load(
      CsvRecords records, Table table, List<ColumnDefinition> wanted, int threads) {
    Row row = records.next();
    Optional<List<Integer>> header =
        row == null ? Optional.empty() : new CsvHeader(path, row).fieldsOf(table);
    if (header.isPresent()) {
      row = records.next();
    }
    List<Row> batch = new ArrayList<>();
    List<ColumnSink> sinks = wanted.stream().map(ColumnSink::new).toList();
    List<Runnable> conversions = new ArrayList<>();
    for (ColumnSink sink : sinks) {
      int ordinal = table.ordinal(sink.column().name());
      int field = header.map(fields -> fields.get(ordinal)).orElse(ordinal);
      conversions.add(() -> convert(batch, field, sink));
    }
    long rowCount = 0;
    while (row != null) {
      batch.clear();
      for (int fields = 0; row != null && fields < BATCH_FIELDS; row = records.next()) {
        batch.add(row);
        fields += row.fields().size();
      }
      rowCount += batch.size();
      Tasks.runAll(conversions, threads);
    }
    return ColumnSink.finish(sinks, rowCount, path);
  }

  private void convert(List<Row> rows, int field, ColumnSink sink) {
    for (Row row : rows) {
      try {
        String text = row.fields().get(field);
        // A program that quotes every field writes NULL as "", which only text could mean
        // otherwise.
        sink.appendParsed(
            "".equals(text) && !sink.column().type().equals(DataType.TEXT) ? null : text);
      } catch (EvaluationException e) {
        throw new IguazuException(
            "%s, line %d, column \"%s\": %s"
                .formatted(path, row.line(), sink.column().name(), e.getMessage()),
            e);
      }
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
