package dev.iguazu.executor.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hardwood.HardwoodContext;
import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.executor.vector.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table in the Parquet files of a folder. They may lie in folders such as {@code year=2024}, as
 * Hive lays partitions out, each level of which is a column.
 */
record ParquetFolder(Path path, List<String> keys, List<Part> parts) implements TableFile {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})+");

  /**
   * A file.
   *
   * @param partition the path of its folder within the table's
   * @param values what that says of each key
   */
  record Part(ParquetFile file, String partition, List<Optional<String>> values) {}

  /**
   * Lists the files that belong to a table. Writers hide their own behind a dot or an underscore.
   */
  static List<Path> filesIn(Path folder) {
    return filesIn(folder, false);
  }

  /** Hive gives the files of a partition no extension. */
  private static List<Path> filesIn(Path folder, boolean isPartition) {
    try (Stream<Path> entries = Files.list(folder)) {
      List<Path> files = new ArrayList<>();
      for (Path entry : entries.sorted().toList()) {
        String name = entry.getFileName().toString();
        if (name.startsWith(".") || name.startsWith("_")) {
          continue;
        }
        if (Files.isDirectory(entry)) {
          files.addAll(name.indexOf('=') > 0 ? filesIn(entry, true) : List.of());
        } else if (isPartition || Names.fold(name).endsWith(".parquet")) {
          files.add(entry);
        }
      }
      return files;
    } catch (IOException | UncheckedIOException e) {
      throw FileFailure.reading(folder, e);
    }
  }

  static ParquetFolder of(Path folder, List<Path> files) {
    List<String> keys = null;
    List<Part> parts = new ArrayList<>();
    for (Path file : files) {
      Path within = folder.relativize(file);
      List<String> levels =
          IntStream.range(0, within.getNameCount() - 1)
              .mapToObj(level -> within.getName(level).toString())
              .toList();
      List<String> own = Lists.map(levels, level -> unescaped(level.split("=", 2)[0]));
      if (keys != null && !keys.equals(own)) {
        throw new IguazuException(
            file + " is partitioned by " + own + ", but " + files.getFirst() + " by " + keys);
      }
      keys = Names.requireDistinct(own, folder);
      parts.add(
          new Part(
              new ParquetFile(file),
              String.join("/", levels),
              Lists.map(
                  levels,
                  level ->
                      Optional.of(unescaped(level.split("=", 2)[1]))
                          .filter(value -> !value.equals(NULL)))));
    }
    return new ParquetFolder(folder, requireNonNull(keys), parts);
  }

  private static String unescaped(String name) {
    return ESCAPES
        .matcher(name)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
  }

  /** The first file stands for all. A later one may lack no column, but may have NULLs in any. */
  @Override
  public List<ColumnDefinition> describe() {
    Map<String, ColumnDefinition> columns = new LinkedHashMap<>();
    for (ColumnDefinition column : parts.getFirst().file.describe()) {
      columns.put(column.name(), new ColumnDefinition(column.name(), column.type(), true));
    }
    for (String key : keys) {
      int inFile = Names.find(key, List.copyOf(columns.keySet()), path);
      if (inFile < 0) {
        TypeInference inference = new TypeInference();
        parts.forEach(part -> inference.add(part.values.get(keys.indexOf(key)).orElse(null)));
        boolean isText =
            inference.doubtfulWord().isPresent()
                || Lists.any(
                    parts, part -> part.values.get(keys.indexOf(key)).equals(Optional.of("")));
        columns.put(
            key, new ColumnDefinition(key, isText ? DataType.TEXT : inference.type(), true));
      }
    }
    return List.copyOf(columns.values());
  }

  @Override
  public @Nullable Partitioning partitioning(Table table) {
    List<ColumnDefinition> columns =
        table.columns().stream().filter(column -> keyOf(column) >= 0).toList();
    Map<String, Partition> partitions = new LinkedHashMap<>();
    for (Part part : columns.isEmpty() ? List.<Part>of() : parts) {
      partitions.computeIfAbsent(
          part.partition,
          name ->
              new Partition(
                  name,
                  Lists.map(
                      columns, column -> new Partition.Listed(List.of(valueOf(column, part))))));
    }
    return columns.isEmpty()
        ? null
        : new Partitioning(
            Partitioning.Method.LIST,
            Lists.map(columns, ColumnDefinition::name),
            List.copyOf(partitions.values()));
  }

  private int keyOf(ColumnDefinition column) {
    return Names.find(column.name(), keys, path);
  }

  private Literal valueOf(ColumnDefinition column, Part part) {
    ColumnSink sink = new ColumnSink(column);
    try {
      sink.appendParsed(part.values.get(keyOf(column)).orElse(null));
    } catch (EvaluationException e) {
      throw new IguazuException(
          path.resolve(part.partition) + ", column \"" + column.name() + "\": " + e.getMessage());
    }
    Vector value = new Vector(column.type());
    sink.builder().build().read(0, 1, value);
    return new Literal(value.get(0), column.type());
  }

  @Override
  public TableFile only(List<Partition> partitions) {
    Set<String> names = Set.copyOf(Lists.map(partitions, Partition::name));
    return new ParquetFolder(
        path, keys, parts.stream().filter(part -> names.contains(part.partition)).toList());
  }

  @Override
  public StoredTable read(Table table, List<ColumnDefinition> wanted, int threads) {
    List<ColumnSink> sinks = wanted.stream().map(ColumnSink::new).toList();
    try (HardwoodContext context = HardwoodContext.create(threads)) {
      long[] rows = parts.stream().mapToLong(part -> part.file.rowCount(context)).toArray();
      Tasks.runAll(Lists.map(sinks, sink -> () -> fill(sink, rows, context)), threads);
      return ColumnSink.finish(sinks, LongStream.of(rows).sum(), path);
    }
  }

  private void fill(ColumnSink sink, long[] rows, HardwoodContext context) {
    for (int i = 0; i < rows.length; i++) {
      if (keyOf(sink.column()) < 0) {
        parts.get(i).file.appendTo(sink, context);
      } else {
        Object value = valueOf(sink.column(), parts.get(i)).value();
        for (long row = 0; row < rows[i]; row++) {
          sink.builder().append(value);
        }
      }
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
