package dev.iguazu.benchmarks;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.benchmarks.contender.DuckDb;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Catalog;
import dev.iguazu.stress.data.DataSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Queries and the tables that they read. */
record Workload(Tables tables, List<String> queries) {
  /** Reads a folder that holds {@code schema.sql}, {@code stats.json} and {@code queries}. */
  static Workload withStatistics(Path folder) throws IOException {
    Catalog catalog =
        Catalog.fromDdl(
            Files.readString(folder.resolve("schema.sql")),
            Files.readString(folder.resolve("stats.json")));
    return new Workload(Tables.filledToMatch(catalog), queriesIn(folder));
  }

  /** Reads the queries of a folder, and writes their data to a scratch folder. */
  static Workload withData(Path folder, DataSet data, Path scratch)
      throws IOException, SQLException {
    List<String> queries = queriesIn(folder);
    data.writeTo(scratch);
    Schema schema = Catalog.fromDdl(data.ddl()).schema();
    Map<String, TableStatistics> statistics = new HashMap<>();
    List<String> filling = new ArrayList<>();
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      for (Table table : schema.tables()) {
        String parquet = quoted(scratch.resolve(table.name() + ".parquet"));
        String csv = quoted(scratch.resolve(table.name() + ".csv"));
        statement.execute("CREATE OR REPLACE TABLE t AS FROM " + parquet);
        statement.execute("COPY t TO " + csv + " (FORMAT csv, HEADER)");
        filling.add("COPY " + table.name() + " FROM " + csv + " (FORMAT csv, HEADER)");
        statistics.put(table.name(), analyze(table, statement));
      }
    }
    return new Workload(
        new Tables(new Catalog(schema, new Statistics(statistics)), filling), queries);
  }

  private static TableStatistics analyze(Table table, Statement statement) throws SQLException {
    Map<String, ColumnStatistics> columns = new HashMap<>();
    double rows = 0;
    for (ColumnDefinition column : table.columns()) {
      try (ResultSet found =
          statement.executeQuery(
              "SELECT count(*), count(DISTINCT c), avg((c IS NULL)::int), min(c)::text, max(c)::text"
                  + " FROM (SELECT %s AS c FROM t)".formatted(column.name()))) {
        found.next();
        rows = found.getDouble(1);
        columns.put(
            column.name(),
            new ColumnStatistics(
                found.getDouble(2), found.getDouble(3), found.getString(4), found.getString(5)));
      }
    }
    return new TableStatistics(rows, columns);
  }

  private static String quoted(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  /** Quotes the aliases that some peer reserves. All get the same text. */
  private static List<String> queriesIn(Path folder) throws IOException {
    List<String> queries = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder.resolve("queries"))) {
      for (Path file : files.sorted().toList()) {
        queries.add(
            Files.readString(file)
                .replaceAll("\\b(at|character|returns|value)\\b(?![ ]*\\()", "\"$1\"")
                .replaceFirst(";\\s*$", ""));
      }
    }
    return queries;
  }
}
