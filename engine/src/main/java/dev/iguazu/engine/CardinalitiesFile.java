package dev.iguazu.engine;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.executor.file.FileFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads true row counts from a CSV file with the columns {@code query,relations,rows}. */
public final class CardinalitiesFile {
  static final List<String> HEADER = List.of("query", "relations", "rows");

  private final Path file;
  private final Map<String, Map<Set<String>, Double>> byQuery = new HashMap<>();
  private List<String> header = List.of();

  private CardinalitiesFile(Path file) {
    this.file = file;
  }

  /** Returns the counts by the name of their query. */
  public static Map<String, Cardinalities> read(Path file) {
    CardinalitiesFile reader = new CardinalitiesFile(file);
    try (CsvReader<CsvRecord> records =
        CsvReader.builder()
            .detectBomHeader(true)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(file)) {
      records.forEach(reader::add);
    } catch (IOException | UncheckedIOException | CsvParseException e) {
      throw FileFailure.reading(file, e);
    }
    Map<String, Cardinalities> counts = new HashMap<>();
    reader.byQuery.forEach((query, rows) -> counts.put(query, new Cardinalities(rows)));
    return counts;
  }

  private void add(CsvRecord record) {
    List<String> fields = record.getFields().stream().map(String::strip).toList();
    if (fields.stream().allMatch(String::isEmpty)) {
      return;
    }
    if (header.isEmpty()) {
      header = fields.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
      if (!header.containsAll(HEADER)) {
        throw wrong(record, "the header must be " + String.join(",", HEADER));
      }
      return;
    }
    if (fields.size() != header.size()) {
      throw wrong(record, "expected " + header.size() + " fields but found " + fields.size());
    }
    Set<String> aliases =
        Set.copyOf(List.of(fields.get(header.indexOf("relations")).split("\\s+")));
    double rows = count(fields.get(header.indexOf("rows")), record);
    Double earlier =
        byQuery
            .computeIfAbsent(fields.get(header.indexOf("query")), _ -> new HashMap<>())
            .put(aliases, rows);
    if (earlier != null && earlier != rows) {
      throw wrong(record, "these relations already have another count");
    }
  }

  /** Takes whole numbers only, as 1.234 may well be a spreadsheet's way to write 1234. */
  private double count(String text, CsvRecord record) {
    if (!text.matches("\\d{1,100}")) {
      throw wrong(record, "\"" + text + "\" is not a row count; write it in plain digits");
    }
    return Double.parseDouble(text);
  }

  private IguazuException wrong(CsvRecord record, String reason) {
    return new IguazuException(file + ":" + record.getStartingLineNumber() + ": " + reason);
  }
}
