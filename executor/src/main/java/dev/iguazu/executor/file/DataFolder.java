package dev.iguazu.executor.file;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder in which each Parquet, CSV or TSV file, and each folder of Parquet files, is the table
 * that it is named after.
 */
public final class DataFolder {
  private static final Pattern TABLE_FILE =
      Pattern.compile("([^.].*)\\.(parquet|(?:csv|tsv)(?:\\.gz)?)", Pattern.CASE_INSENSITIVE);

  private final Path folder;
  private final Map<String, List<Path>> filesByTable = new TreeMap<>();
  private final Map<Path, Supplier<TableFile>> openers = new HashMap<>();
  private final Map<Path, TableFile> opened = new HashMap<>();
  private final List<Path> paths = new ArrayList<>();

  /** Lists a folder, without opening its files. */
  public DataFolder(Path folder) {
    this.folder = folder;
    try (Stream<Path> entries = Files.list(folder)) {
      entries.sorted().forEach(this::add);
    } catch (IOException | UncheckedIOException e) {
      throw FileFailure.reading(folder, e);
    }
  }

  private void add(Path path) {
    String fileName = path.getFileName().toString();
    Matcher name = TABLE_FILE.matcher(fileName);
    if (Files.isDirectory(path)) {
      List<Path> files =
          fileName.startsWith(".") || !Files.isReadable(path)
              ? List.of()
              : ParquetFolder.filesIn(path);
      if (!files.isEmpty()) {
        add(name.matches() ? name.group(1) : fileName, path, () -> ParquetFolder.of(path, files));
        paths.addAll(files);
      }
    } else if (name.matches()) {
      String extension = Names.fold(name.group(2));
      add(
          name.group(1),
          path,
          () ->
              extension.equals("parquet")
                  ? new ParquetFile(path)
                  : new CsvFile(
                      path, extension.startsWith("tsv") ? '\t' : ',', extension.endsWith("gz")));
      paths.add(path);
    }
  }

  private void add(String table, Path path, Supplier<TableFile> opener) {
    filesByTable.computeIfAbsent(Names.fold(table), _ -> new ArrayList<>()).add(path);
    openers.put(path, opener);
  }

  /** Returns the names of the tables, in lower case. */
  public Set<String> tableNames() {
    return Collections.unmodifiableSet(filesByTable.keySet());
  }

  /** Returns the paths of the tables' files. */
  public List<Path> paths() {
    return Collections.unmodifiableList(paths);
  }

  public boolean isFolder(String table) {
    return Lists.any(filesByTable.getOrDefault(Names.fold(table), List.of()), Files::isDirectory);
  }

  /** Returns the file of a table, whatever the case of either name. */
  public Optional<TableFile> find(String table) {
    List<Path> files = filesByTable.getOrDefault(Names.fold(table), List.of());
    if (files.size() > 1) {
      throw new IguazuException("table \"" + table + "\" has more than one file: " + files);
    }
    return files.stream()
        .findFirst()
        .map(path -> opened.computeIfAbsent(path, _ -> requireNonNull(openers.get(path)).get()));
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
