package dev.iguazu.stress.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.stress.Workloads;
import dev.iguazu.stress.data.DataSet;
import dev.iguazu.stress.data.Tpcds;
import dev.iguazu.stress.data.Tpch;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * The queries of TPC-H and TPC-DS, and SQLStorm's over their tables, against DuckDB on the same
 * files.
 */
class TpcTest {
  private static final Map<String, DoubleFunction<DataSet>> GENERATORS =
      Map.of("tpch", Tpch::atScale, "tpcds", Tpcds::atScale);
  // Its separator closes the call, so no ORDER BY follows.
  private static final Pattern UNORDERED_STRING_AGG =
      Pattern.compile("(?i)string_agg\\s*\\((?:[^()]|\\([^()]*\\))*,\\s*'[^']*'\\s*\\)");
  private static final Pattern ROW_NUMBER = Pattern.compile("(?i)row_number\\s*\\(\\s*\\)");
  private static final String FIRST_OF_TIES = "rank()";
  private static final String LAST_OF_TIES = "count(*)";
  private static final double LEAST_SHARE_THAT_RUNS = 0.98;
  private static final String SCALE = "0.01";

  @Test
  void tpch() throws IOException, SQLException {
    compareAll("tpch");
  }

  @Test
  void tpcds() throws IOException, SQLException {
    compareAll("tpcds");
  }

  @Test
  void sqlStorm() throws IOException, SQLException {
    Corpus corpus = new Corpus("sqlstorm");
    List<Boolean> ran = new ArrayList<>();
    for (String benchmark : List.of("tpch", "tpcds")) {
      Path queries = Workloads.path("sqlstorm/" + benchmark);
      // Some of these joins are near to cross products, whose rows are slow to fetch from the
      // oracle.
      try (Rivals rivals =
          new Rivals(
              data(
                  benchmark,
                  benchmark.equals("tpch") && !Boolean.getBoolean("iguazu.long")
                      ? "0.002"
                      : SCALE))) {
        corpus.forEachFile(
            queries,
            ".*\\.sql",
            file ->
                () ->
                    ran.add(
                        rivals.compareIfDefined(
                            Files.readString(file), benchmark + "/" + file.getFileName(), corpus)));
      }
    }
    corpus.finish();
    assertThat(Collections.frequency(ran, true) / (double) ran.size())
        .as("the share of queries that run")
        .isGreaterThanOrEqualTo(LEAST_SHARE_THAT_RUNS);
  }

  private static void compareAll(String benchmark) throws IOException, SQLException {
    Corpus corpus = new Corpus(benchmark);
    Path queries = Workloads.path(benchmark + "/queries");
    try (Rivals rivals = new Rivals(data(benchmark, SCALE))) {
      corpus.forEachFile(
          queries,
          ".*\\.sql",
          file ->
              () -> {
                String sql = Files.readString(file);
                try {
                  Rows.assertAnswers(sql, Rows.of(rivals.session, sql), rivals.oracle);
                  corpus.pass();
                } catch (EvaluationException e) {
                  if (System.getProperty("iguazu.data") != null
                      || !e.getMessage().equals("division by zero")) {
                    throw e;
                  }
                  corpus.skip(
                      file.getFileName().toString(),
                      "a divisor is zero at this small scale, an error here and in PostgreSQL but not in the oracle");
                }
              });
    }
    corpus.finish();
  }

  /** Returns the ready data, if a property names some, and else generates it once for all tests. */
  private static Path data(String benchmark, String defaultScale) {
    String ready = System.getProperty("iguazu.data");
    if (ready != null) {
      return Path.of(ready, benchmark);
    }
    String scale = System.getProperty("iguazu." + benchmark + ".scale", defaultScale);
    Path folder = Path.of("target", "data", benchmark + "-" + scale);
    if (!Files.exists(folder.resolve(DataSet.SCHEMA_FILE))) {
      GENERATORS.get(benchmark).apply(Double.parseDouble(scale)).writeTo(folder);
    }
    return folder;
  }

  /** Iguazu and the oracle over one folder. */
  private static final class Rivals implements AutoCloseable {
    private final Engine engine;
    private final Session session;
    private final DuckDb oracle = new DuckDb();

    Rivals(Path folder) throws IOException, SQLException {
      engine = new Engine(2, Driver.ADAPTIVE, folder);
      session =
          engine.newSession(Catalog.fromDdl(Files.readString(folder.resolve(DataSet.SCHEMA_FILE))));
      oracle.attach(folder);
      oracle.roundExactly();
    }

    /** Compares the answers to a query that may have none, or several. Returns whether it ran. */
    boolean compareIfDefined(String sql, String place, Corpus corpus) throws SQLException {
      List<List<Object>> rows;
      try {
        rows = Rows.of(session, sql);
      } catch (SourceException | EvaluationException e) {
        corpus.skip(
            place, e instanceof SourceException refusal ? refusal.reason() : e.getMessage());
        return false;
      }
      try {
        Rows.assertAnswers(sql, rows, oracle);
        corpus.pass();
      } catch (SQLException e) {
        corpus.skip(place, "it runs, but the oracle says: " + e.getMessage());
      } catch (AssertionError difference) {
        if (UNORDERED_STRING_AGG.matcher(sql).find()) {
          corpus.skip(place, "it runs, but STRING_AGG without ORDER BY may take any order");
          return true;
        }
        if (!ROW_NUMBER.matcher(sql).find() || !tiesShowInAnswer(sql)) {
          throw difference;
        }
        for (String function : List.of(FIRST_OF_TIES, LAST_OF_TIES)) {
          String settled = numberedBy(function, sql);
          Rows.assertAnswers(settled, Rows.of(session, settled), oracle);
        }
        corpus.skip(
            place,
            "it runs, but ROW_NUMBER may number ties in any order; with one number for all ties it is right");
      }
      return true;
    }

    /** Without ties, each of the two functions is ROW_NUMBER. With them, each has one answer. */
    private boolean tiesShowInAnswer(String sql) throws SQLException {
      try {
        Rows.assertAnswers(
            numberedBy(FIRST_OF_TIES, sql), oracle.query(numberedBy(LAST_OF_TIES, sql)), oracle);
        return false;
      } catch (AssertionError _) {
        return true;
      }
    }

    private static String numberedBy(String function, String sql) {
      return ROW_NUMBER.matcher(sql).replaceAll(function);
    }

    @Override
    public void close() throws SQLException {
      engine.close();
      oracle.close();
    }
  }
}
