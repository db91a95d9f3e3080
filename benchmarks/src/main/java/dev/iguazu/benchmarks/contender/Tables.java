package dev.iguazu.benchmarks.contender;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.engine.Analysis;
import dev.iguazu.planner.Catalog;
import dev.iguazu.stress.data.DataSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * The tables of a workload.
 *
 * @param filling statements that put rows in them, in SQL that DuckDB and PostgreSQL share
 */
public record Tables(Catalog catalog, List<String> filling) {
  /** Writes a data set to a new folder, and measures it. */
  public static Tables generated(DataSet data, Path folder) throws IOException, SQLException {
    data.writeTo(folder);
    return copied(
        Catalog.fromDdl(data.ddl()).schema(),
        table -> "FROM " + quoted(folder.resolve(table + ".parquet")),
        folder.resolve("csv"));
  }

  /**
   * Copies the rows of a DuckDB query for each table to a new folder, as CSV, and measures them.
   */
  public static Tables copied(Schema schema, UnaryOperator<String> queryOf, Path folder)
      throws IOException, SQLException {
    Files.createDirectory(folder);
    List<String> filling = new ArrayList<>();
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      for (Table table : schema.tables()) {
        String csv = quoted(folder.resolve(table.name() + ".csv")) + " (FORMAT csv, HEADER)";
        statement.execute("COPY (" + queryOf.apply(table.name()) + ") TO " + csv);
        filling.add("COPY " + table.name() + " FROM " + csv);
      }
    }
    Analysis analysis = new Analysis(folder, schema, Runtime.getRuntime().availableProcessors());
    return new Tables(new Catalog(schema, analysis.run(_ -> {})), filling);
  }

  public static String quoted(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  /** Makes up rows for tables of which only the statistics are known. */
  public static Tables filledToMatch(Catalog catalog) {
    List<String> filling = new ArrayList<>();
    for (Table table : catalog.schema().tables()) {
      TableStatistics statistics = requireNonNull(catalog.statistics().tables().get(table.name()));
      long rows = shrunk(statistics.rows());
      StringJoiner values = new StringJoiner(", ");
      for (ColumnDefinition column : table.columns()) {
        String value = value(table, column, statistics);
        values.add(column.nullable() ? "CASE WHEN i % 11 < 10 THEN " + value + " END" : value);
      }
      filling.add(
          "INSERT INTO %s SELECT %s FROM generate_series(0, %d) r(i)"
              .formatted(table.name(), values, rows - 1));
    }
    return new Tables(catalog, filling);
  }

  /** Planning time does not depend on size, so long as small and large tables stay apart. */
  private static long shrunk(double count) {
    return 200 + (long) Math.sqrt(count);
  }

  /** Spreads values widely, as DuckDB plans nothing for a filter that its min and max refute. */
  private static String value(Table table, ColumnDefinition column, TableStatistics statistics) {
    if (column.type().kind() == TypeKind.TEXT) {
      return "chr((32 + i % 95)::int) || repeat('x', (i % 60)::int)";
    }
    if (table.keys().stream().anyMatch(key -> key.columns().contains(column.name()))) {
      return "1 + i";
    }
    ColumnStatistics known =
        statistics.columns().getOrDefault(column.name(), ColumnStatistics.UNKNOWN);
    return known.min() instanceof Number min && known.max() instanceof Number max
        ? "%d + i::bigint * %d / %d"
            .formatted(
                min.longValue(), max.longValue() - min.longValue(), shrunk(statistics.rows()) - 1)
        : "i * 3";
  }

  /** Returns the statements that create the tables with their keys, fill them and analyze them. */
  List<String> script() {
    List<String> script = new ArrayList<>();
    for (Table table : catalog.schema().tables()) {
      script.add(definitionOf(table, table.keys()));
    }
    script.addAll(filling);
    catalog.schema().tables().forEach(table -> script.add("ANALYZE " + table.name()));
    return script;
  }

  /**
   * Returns a statement for each. NOT VALID spares the check of the rows, and PostgreSQL's planner
   * uses the key all the same.
   */
  public static List<String> foreignKeysOf(Collection<Table> tables) {
    return tables.stream()
        .flatMap(table ->
            table.foreignKeys().stream()
                .map(key ->
                    "ALTER TABLE %s ADD FOREIGN KEY %s REFERENCES %s %s NOT VALID"
                        .formatted(
                            table.name(),
                            listed(key.columns()),
                            key.table(),
                            listed(key.referencedColumns()))))
        .toList();
  }

  public static String listed(List<String> columns) {
    return "(" + String.join(", ", columns) + ")";
  }

  /** Returns the statement that creates a table with some of its keys. */
  public static String definitionOf(Table table, List<Key> keys) {
    StringJoiner parts = new StringJoiner(", ", "CREATE TABLE " + table.name() + " (", ")");
    for (ColumnDefinition column : table.columns()) {
      parts.add(column.name() + " " + column.type() + (column.nullable() ? "" : " NOT NULL"));
    }
    for (Key key : keys) {
      parts.add((key.primary() ? "PRIMARY KEY " : "UNIQUE ") + listed(key.columns()));
    }
    return parts.toString();
  }
}
