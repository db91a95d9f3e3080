package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Catalog;
import dev.iguazu.stress.data.DataSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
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
    return new Workload(Tables.generated(data, scratch), queriesIn(folder));
  }

  /** Quotes the aliases that some peer reserves. All get the same text. */
  static List<String> queriesIn(Path folder) throws IOException {
    return List.copyOf(namedQueriesIn(folder).values());
  }

  static Map<String, String> namedQueriesIn(Path folder) throws IOException {
    Map<String, String> queries = new LinkedHashMap<>();
    try (Stream<Path> files = Files.list(folder.resolve("queries"))) {
      for (Path file : files.sorted().toList()) {
        queries.put(
            String.valueOf(file.getFileName()).replace(".sql", ""),
            Files.readString(file)
                .replaceAll("\\b(at|character|returns|value)\\b(?![ ]*\\()", "\"$1\"")
                .replaceFirst(";\\s*$", ""));
      }
    }
    return queries;
  }
}
