package dev.iguazu.stress.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.query.RandomDatabase;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damaged input gives a result or a clear error: no other exception, and no hang. */
class MutatedInputTest {
  private static final int MUTANTS =
      Integer.getInteger("iguazu.fuzz.mutants", Boolean.getBoolean("iguazu.long") ? 300_000 : 4000);
  private static final int SECONDS_OF_A_HANG = 60;
  private static final Pattern UNCLEAR =
      Pattern.compile(
          "^(null)?$|\\w(Exception|Error)\\b|invariant|internal error|invalid plan|no enabled rule");
  private static final RandomDatabase DATABASE = new RandomDatabase(1);
  private static final Catalog CATALOG = Catalog.fromDdl(String.join(";", DATABASE.definitions()));

  private static final String ODD_NUMBERS =
      """
      0 -1 -0.0 0.5 39 1000 2147483648 9223372036854775807 -9223372036854775808 1e308 1e-320 1e999
      1e2147483647 99999999999999999999999999999999999999 0.00000000000000000000000000000000000001
      """;
  private static final String ODD_SQL =
      """
      NULL DEFAULT DISTINCT ALL LATERAL RECURSIVE NATURAL NOT * ( ) () , . :: - /* -- $$ ' " "" \\
      '' '\\' '%\\' '(' '0000-00-00' '294277-01-01' '1e999' 'NaN' '99999999999years' '\uD800' \0
      count(*) grouping(i0) rank()OVER() (SELECT(i0)) (VALUES(1),(2)) t0.* interval decimal(38,38)
      """;
  private static final String ODD_JSON =
      """
      null true {} [] { [ , : "" "NaN" "Infinity" "0000-00-00" "\\uD800" "rows" "min" "T0" "I0"
      """;
  private static final String STATEMENTS =
      """
      CREATE TABLE IF NOT EXISTS u (a serial PRIMARY KEY, b numeric(9,2) DEFAULT 1.5, c char(3) UNIQUE)
      CREATE OR REPLACE TABLE u (a int NOT NULL, b int, FOREIGN KEY (b) REFERENCES t0 (i0), UNIQUE (a, b))
      CREATE OR REPLACE VIEW v (a, b) AS SELECT i0, i1 FROM t0 ORDER BY 2 LIMIT 3
      ALTER TABLE t1 ADD CONSTRAINT c FOREIGN KEY (i1) REFERENCES t0 (i0)
      CREATE UNIQUE INDEX IF NOT EXISTS i ON t2 (i1, i0)
      DROP TABLE IF EXISTS t0, t1 CASCADE
      INSERT INTO t0 (i0, i1) VALUES (1, DEFAULT), (2, NULL)
      UPDATE t0 SET i1 = (SELECT max(i0) FROM t1 WHERE t1.i1 = t0.i0) WHERE i0 > 1
      DELETE FROM t0 WHERE i0 NOT IN (SELECT i1 FROM t1)
      SET join_order = greedy
      SELECT disable_xform('ImplementHashJoin')
      EXPLAIN SELECT t0.*, 1.5e3::numeric(9,2), $$a$$, "i0" /* note */ FROM t0 OFFSET 1 -- end
      SELECT INTERVAL '1 year 2 days 03:04:05' / 2, round(1.25, 1), lpad('a', 3), power(2, 3), now()
      SELECT substring('abc', 'a(b)'), repeat('a', 2), DATE '2024-02-29' + 1, 'a'::varchar(2) LIKE 'a'
      """;
  private static final String STATISTICS =
      """
      {"version": 1, "tables": {
        "t0": {"rows": 1000, "columns": {
          "i0": {"distinct": 1000, "nullFraction": 0, "min": 1, "max": 1000},
          "i1": {"distinct": 10, "nullFraction": 0.5, "min": 0, "max": 9, "type": "integer",
            "commonValues": [1], "commonShares": [0.2], "histogram": [0, 4, 9], "sample": [1, null, 2],
            "degreeRate": 0.5, "degreeValues": [1, 2], "degreeCounts": [200, 3]}}},
        "t1": {"rows": 20, "columns": {"i0": {"distinct": 5, "min": 0, "max": 4,
          "histogram": [0, 2, 4], "sample": [0, 1, 4], "degreeValues": [0, 1], "degreeCounts": [9, 3]}}},
        "kinds": {"rows": 50, "columns": {
          "d": {"min": "2020-01-01", "max": "2024-02-29"}, "t": {"min": "2020-01-01 00:00:00"},
          "s": {"distinct": 3, "min": "a", "max": "z"}, "f": {"min": 0.5, "max": 1e3},
          "n": {"min": "0.25", "max": 7.5}, "p": {"min": false, "max": true}}}}}
      """;

  @Test
  void statementsArePlannedOrRefused() throws InterruptedException {
    Stream<String> generated =
        LongStream.range(0, 200)
            .mapToObj(
                seed -> seed % 20 == 0 ? DATABASE.changesAndQuery(seed) : DATABASE.query(seed))
            .flatMap(script -> Stream.of(script.sql().split(";\n")))
            .filter(sql -> sql.length() < 600);
    List<String> valid = Stream.concat(generated, STATEMENTS.repeat(3).lines()).toList();
    try (Engine engine = new Engine(1, Driver.INLINE, null)) {
      fuzz(
          new Mutator(valid, words(ODD_SQL)),
          MUTANTS,
          text -> {
            Session session = engine.newSession(CATALOG);
            for (SourceText statement : Script.split(SourceText.of("mutant", text))) {
              session.prepare(statement, SearchOptions.DEFAULT);
            }
          });
    }
  }

  @Test
  void statisticsGiveFiniteCostsOrAreRefused() throws InterruptedException {
    Catalog catalog =
        CATALOG.withDdl(
            SourceText.of(
                "schema",
                "CREATE TABLE kinds (d date, t timestamp, s text, f float8, n decimal(9,2), p bool)"));
    SourceText query =
        SourceText.of(
            "query",
            """
            SELECT s, count(*) FROM t0 JOIN t1 ON t0.i1 = t1.i0 LEFT JOIN kinds ON n = t0.i0
            AND d > '2022-01-01' AND t < '2022-01-01' AND s <> 'b' AND f BETWEEN 1 AND 2 AND n > 1 AND p
            WHERE t0.i0 < 500 AND t0.i1 IN (1, 2) AND t1.i0 >= 1 GROUP BY s
            """);
    try (Planner planner = Planner.builder().cacheBytes(0).driver(Driver.INLINE).build()) {
      fuzz(
          new Mutator(List.of(STATISTICS), words(ODD_JSON)),
          MUTANTS / 2,
          text -> {
            Catalog measured = catalog.withStatistics(SourceText.of("mutant", text));
            assertThat(
                    planner
                        .plan(
                            Request.of(query)
                                .withCatalog(measured)
                                .withOptions(SearchOptions.DEFAULT))
                        .cost())
                .isFinite();
          });
    }
  }

  private static List<String> words(String odd) {
    return List.of((ODD_NUMBERS + odd).split("\\s+"));
  }

  private static void fuzz(Mutator mutator, int mutants, Consumer<String> reader)
      throws InterruptedException {
    Map<String, String> shortestByFault = new TreeMap<>();
    int accepted = 0;
    ExecutorService thread =
        Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
    try {
      for (int seed = 0; seed < mutants; seed++) {
        String text = mutator.mutant(seed);
        try {
          thread.submit(() -> reader.accept(text)).get(SECONDS_OF_A_HANG, TimeUnit.SECONDS);
          accepted++;
        } catch (ExecutionException failure) {
          if (!isClear(failure.getCause())) {
            shortestByFault.merge(
                describe(failure.getCause()), text, (a, b) -> a.length() < b.length() ? a : b);
          }
        } catch (TimeoutException hang) {
          throw new AssertionError("no answer for mutant " + seed + ": " + text, hang);
        }
      }
    } finally {
      thread.shutdownNow();
    }
    assertThat(shortestByFault).isEmpty();
    assertThat(accepted).as("mutants that are still valid").isBetween(mutants / 20, mutants / 2);
  }

  private static boolean isClear(Throwable failure) {
    return failure instanceof IguazuException
        && !UNCLEAR.matcher(String.valueOf(failure.getMessage())).find();
  }

  private static String describe(Throwable failure) {
    return failure + " at " + Stream.of(failure.getStackTrace()).limit(4).toList();
  }
}
