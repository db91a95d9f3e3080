package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Catalog;
import dev.iguazu.stress.data.DataSet;
import dev.iguazu.stress.data.Tpcds;
import dev.iguazu.stress.data.Tpch;
import dev.iguazu.stress.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;

/** Named queries over a folder of table files, which also holds their schema. */
record StoredWorkload(Path folder, Map<String, String> queries) {
  private static final double JOB_FRACTION = 0.1;

  private interface Writing {
    void to(Path folder) throws IOException, SQLException;
  }

  /** Returns a workload by name, and writes its tables below {@code data} unless they are there. */
  static StoredWorkload named(String name, Path workloads, Path data)
      throws IOException, SQLException {
    Path folder = data.resolve(name);
    Path source = workloads.resolve(name.replaceFirst("\\d+$", ""));
    Writing writing =
        switch (name) {
          case "tpch1" -> Tpch.atScale(1)::writeTo;
          case "tpch10" -> Tpch.atScale(10)::writeTo;
          case "tpcds1" -> Tpcds.atScale(1)::writeTo;
          case "job" -> to -> writeJob(source, to);
          case "dblp" -> to -> writeDblp(source, to);
          case "full-join" -> StoredWorkload::writeFullJoin;
          default -> throw new IllegalArgumentException("there is no workload " + name);
        };
    if (!Files.exists(folder.resolve(DataSet.SCHEMA_FILE))) {
      writing.to(Files.createDirectories(folder));
    }
    return new StoredWorkload(
        folder,
        name.equals("full-join")
            ? Map.of("count", "SELECT count(*) FROM t1 FULL JOIN t2 ON a = c")
            : Workload.namedQueriesIn(source));
  }

  String title() {
    return switch (String.valueOf(folder.getFileName())) {
      case "tpch1" -> "TPC-H SF1";
      case "tpch10" -> "TPC-H SF10";
      case "tpcds1" -> "TPC-DS SF1";
      case "job" -> "synthetic JOB";
      case "dblp" -> "DBLP";
      default -> "the full join";
    };
  }

  Catalog catalog() throws IOException {
    return Catalog.fromDdl(Files.readString(folder.resolve(DataSet.SCHEMA_FILE)));
  }

  private static void writeJob(Path source, Path folder) throws IOException {
    new SyntheticData(Workload.withStatistics(source), JOB_FRACTION).writeTo(folder);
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
