package dev.iguazu.executor.file;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.file.CsvRecords.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The first record of a CSV file, which names the columns or, given a schema, may be data. */
final class CsvHeader {
  private final Path path;
  private final Row row;
  private final List<String> names = new ArrayList<>();

  CsvHeader(Path path, Row row) {
    this.path = path;
    this.row = row;
    row.fields().forEach(field -> names.add(field == null ? "" : field.strip()));
  }

  /** Returns the names of the columns of a file that has no schema. */
  List<String> columnNames() {
    refuseOtherSeparator();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (name.isEmpty() || !TypeInference.typeOf(name).equals(DataType.TEXT)) {
        throw failure(
            "field %d, \"%s\", is no column name; a file without a header needs a schema"
                .formatted(i + 1, name));
      }
    }
    return Names.requireDistinct(names, path);
  }

  /**
   * Returns the field of each of a table's columns, or nothing if this record is the first row of
   * data, whose fields are in the table's order.
   */
  Optional<List<Integer>> fieldsOf(Table table) {
    List<ColumnDefinition> columns = table.columns();
    List<Integer> fields = columns.stream().map(c -> Names.find(c.name(), names, path)).toList();
    if (!fields.contains(-1)) {
      if (Set.copyOf(fields).size() < fields.size()) {
        throw failure("the header has one name for two columns of table \"" + table + "\"");
      }
      return Optional.of(fields);
    }
    boolean namesSome = fields.stream().anyMatch(field -> field >= 0);
    if (namesSome && !startsTypedData(columns)) {
      throw failure("the header has no column \"" + columns.get(fields.indexOf(-1)).name() + "\"");
    }
    if (names.size() != columns.size()) {
      refuseOtherSeparator();
      throw failure(
          "the number of fields is %d, but table \"%s\" has %d columns"
              .formatted(names.size(), table, columns.size()));
    }
    if (columns.stream().allMatch(column -> column.type().equals(DataType.TEXT))) {
      throw failure(
          "this may be a header or a row, as table \""
              + table
              + "\" has only text; start the file with a line of its column names");
    }
    return Optional.empty();
  }

  /** Whether a number or date stands where the table has one, as it would in no header. */
  private boolean startsTypedData(List<ColumnDefinition> columns) {
    return names.size() == columns.size()
        && IntStream.range(0, names.size())
            .filter(i -> !columns.get(i).type().equals(DataType.TEXT))
            .anyMatch(i -> !TypeInference.typeOf(names.get(i)).equals(DataType.TEXT));
  }

  private void refuseOtherSeparator() {
    if (names.size() == 1 && names.getFirst().chars().anyMatch(c -> ",;|\t".indexOf(c) >= 0)) {
      throw failure(
          "the fields seem to have another separator; a .csv file must use commas"
              + " and a .tsv file tabs");
    }
  }

  private IguazuException failure(String reason) {
    return new IguazuException(path + ", line " + row.line() + ": " + reason);
  }
}
