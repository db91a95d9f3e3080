package dev.iguazu.benchmarks;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.engine.Analysis;
import dev.iguazu.planner.Catalog;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.data.DataSet;
import dev.iguazu.stress.data.Snowflake;
import dev.iguazu.stress.data.Tpcds;
import dev.iguazu.stress.data.Tpch;
import dev.iguazu.stress.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Named queries over a folder of table files, which also holds their schema. */
public record StoredWorkload(Path folder, Map<String, String> queries) {
  private static final double JOB_FRACTION = 0.1;
  private static final double SMALL_SCALE = 0.1;
  private static final Snowflake SNOWFLAKE = new Snowflake(1);
  private static final String INDEX_FILE = "indexes.sql";

  private interface Writing {
    void to(Path folder) throws IOException, SQLException;
  }

  /** Returns a workload by name, and writes its tables below {@code data} unless they are there. */
  public static StoredWorkload named(String name, Path workloads, Path data)
      throws IOException, SQLException {
    Path folder = data.resolve(name);
    Path source = workloads.resolve(name.replaceFirst("(\\d+|-small)$", ""));
    Writing writing =
        switch (name) {
          case "tpch1" -> Tpch.atScale(1)::writeTo;
          case "tpch10" -> Tpch.atScale(10)::writeTo;
          case "tpcds1" -> Tpcds.atScale(1)::writeTo;
          case "job" -> to -> writeJob(source, JOB_FRACTION, to);
          case "tpch-small" -> Tpch.atScale(SMALL_SCALE)::writeTo;
          case "tpcds-small" -> Tpcds.atScale(SMALL_SCALE)::writeTo;
          case "job-small" -> to -> writeJob(source, JOB_FRACTION * SMALL_SCALE, to);
          case "snowflake" -> SNOWFLAKE.atScale(1)::writeTo;
          case "dblp" -> to -> writeDblp(source, to);
          case "full-join" -> StoredWorkload::writeFullJoin;
          default -> throw new IllegalArgumentException("there is no workload " + name);
        };
    if (!Files.exists(folder.resolve(DataSet.SCHEMA_FILE))) {
      writing.to(Files.createDirectories(folder));
    }
    return new StoredWorkload(
        folder,
        switch (name) {
          case "full-join" -> Map.of("count", "SELECT count(*) FROM t1 FULL JOIN t2 ON a = c");
          case "snowflake" -> snowflakeQueries();
          default -> Workload.namedQueriesIn(source);
        });
  }

  private static Map<String, String> snowflakeQueries() {
    Map<String, String> queries = new LinkedHashMap<>();
    for (int tables = 20; tables <= 60; tables += 10) {
      for (int seed = 0; seed < 4; seed++) {
        queries.put(tables + "" + (char) ('a' + seed), SNOWFLAKE.query(tables, seed));
      }
    }
    return queries;
  }

  public String name() {
    return String.valueOf(folder.getFileName());
  }

  public String title() {
    return switch (name()) {
      case "tpch1" -> "TPC-H SF1";
      case "tpch10" -> "TPC-H SF10";
      case "tpcds1" -> "TPC-DS SF1";
      case "job" -> "synthetic JOB";
      case "dblp" -> "DBLP";
      case "tpch-small" -> "TPC-H, SF0.1";
      case "tpcds-small" -> "TPC-DS, SF0.1";
      case "job-small" -> "JOB, synthetic at 1%";
      case "snowflake" -> "snowflakes";
      default -> "the full join";
    };
  }

  public Catalog catalog() throws IOException {
    return Catalog.fromDdl(Files.readString(folder.resolve(DataSet.SCHEMA_FILE)));
  }

  /** Returns the tables with the indexes on foreign keys that their schema leaves out. */
  public Collection<Table> indexedTables() throws IOException {
    Path indexes = folder.resolve(INDEX_FILE);
    return catalog()
        .withDdl(SourceText.of(INDEX_FILE, Files.exists(indexes) ? Files.readString(indexes) : ""))
        .schema()
        .tables();
  }

  /** Returns the catalog with the statistics of the files. */
  public Catalog measuredCatalog() throws IOException {
    Schema schema = catalog().schema();
    return new Catalog(
        schema,
        new Analysis(folder, schema, Runtime.getRuntime().availableProcessors()).run(_ -> {}));
  }

  /** Returns a DuckDB query that reads a table's file. */
  public String rowsOf(Table table) {
    Path parquet = folder.resolve(table.name() + ".parquet");
    return Files.exists(parquet)
        ? "FROM " + Tables.quoted(parquet)
        : "FROM read_csv(%s, header = true, allow_quoted_nulls = false, types = [%s])"
            .formatted(
                Tables.quoted(folder.resolve(table.name() + ".csv")),
                String.join(", ", Lists.map(table.columns(), column -> "'" + column.type() + "'")));
  }

  static void writeJob(Path source, double fraction, Path folder) throws IOException {
    new SyntheticData(Workload.withStatistics(source), fraction).writeTo(folder);
    Files.copy(source.resolve("fkindexes.sql"), folder.resolve(INDEX_FILE));
    Files.copy(source.resolve("schema.sql"), folder.resolve(DataSet.SCHEMA_FILE));
  }

  private static void writeDblp(Path source, Path folder) throws IOException, SQLException {
    write(dblpTables(source), Files.readString(source.resolve("schema.sql")), folder);
  }

  /** Returns a DuckDB query for each table of the graph, whose file has each edge one way only. */
  static Map<String, String> dblpTables(Path source) {
    String edges = Tables.quoted(source.resolve("data/edge.csv.gz")) + " e(s, t)";
    return Map.of(
        "vertex", "FROM " + Tables.quoted(source.resolve("data/vertex.csv.gz")) + " v(i, l, d)",
        "edge", "SELECT s, t FROM " + edges + " UNION ALL SELECT t, s FROM " + edges);
  }

  private static void writeFullJoin(Path folder) throws IOException, SQLException {
    String series = " FROM generate_series(1, 1000000) s(i)";
    write(
        Map.of(
            "t1", "SELECT i AS a, i % 1000 + 2 AS b" + series,
            "t2", "SELECT i % 10000 AS c, i % 2000 + 1 AS d" + series),
        "CREATE TABLE t1 (a int, b int); CREATE TABLE t2 (c int, d int);",
        folder);
  }

  private static void write(Map<String, String> tables, String ddl, Path folder)
      throws IOException, SQLException {
    try (DuckDb writer = new DuckDb()) {
      for (Map.Entry<String, String> table : tables.entrySet()) {
        Path file = folder.resolve(table.getKey() + ".parquet");
        writer.execute("COPY (" + table.getValue() + ") TO " + Tables.quoted(file));
      }
    }
    Files.writeString(folder.resolve(DataSet.SCHEMA_FILE), ddl);
  }
}
