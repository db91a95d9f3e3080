package dev.iguazu.executor.file;

import dev.iguazu.algebra.IguazuException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder in which each Parquet, CSV or TSV file is the table that it is named after. */
public final class DataFolder {
  private static final Pattern TABLE_FILE =
      Pattern.compile("([^.].*)\\.(parquet|(?:csv|tsv)(?:\\.gz)?)", Pattern.CASE_INSENSITIVE);

  private final Path folder;
  private final Map<String, List<TableFile>> filesByTable = new TreeMap<>();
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
    Matcher name = TABLE_FILE.matcher(path.getFileName().toString());
    if (!name.matches()) {
      return;
    }
    String extension = Names.fold(name.group(2));
    TableFile file =
        extension.equals("parquet")
            ? new ParquetFile(path)
            : new CsvFile(path, extension.startsWith("tsv") ? '\t' : ',', extension.endsWith("gz"));
    filesByTable.computeIfAbsent(Names.fold(name.group(1)), _ -> new ArrayList<>()).add(file);
    paths.add(path);
  }

  /** Returns the names of the tables, in lower case. */
  public Set<String> tableNames() {
    return Collections.unmodifiableSet(filesByTable.keySet());
  }

  /** Returns the paths of the tables' files. */
  public List<Path> paths() {
    return Collections.unmodifiableList(paths);
  }

  /** Returns the file of a table, whatever the case of either name. */
  public Optional<TableFile> find(String table) {
    List<TableFile> files = filesByTable.getOrDefault(Names.fold(table), List.of());
    if (files.size() > 1) {
      throw new IguazuException("table \"" + table + "\" has more than one file: " + files);
    }
    return files.stream().findFirst();
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
