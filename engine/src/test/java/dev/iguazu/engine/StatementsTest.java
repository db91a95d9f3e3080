package dev.iguazu.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementsTest {
  @TempDir Path folder;
  private Engine engine;
  private Session session;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(folder.resolve("f.csv"), "id,name\n1,a\n2,b\n2,c\n");
    engine = new Engine(2, Driver.INLINE, folder);
    session = engine.newSession(Catalog.EMPTY);
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  private String run(String script) {
    return Scripts.run(session, script);
  }

  private void assertFails(String script, String message) {
    assertThatThrownBy(() -> run(script))
        .isInstanceOf(IguazuException.class)
        .hasMessageContaining(message);
  }

  @Test
  void insertConvertsEachValueAndFillsDefaults() {
    run(
        "CREATE TABLE t (a int, b text DEFAULT 'x', c decimal(4,1) DEFAULT 1 + 1, d date, e double precision)");
    run(
        "INSERT INTO t (a, d, e) VALUES (1.6, '2020-01-02', 1); INSERT INTO t VALUES (3, 2), (4, 1.50), (5, 'y')");
    assertThat(run("SELECT * FROM t ORDER BY a"))
        .isEqualTo(
            "[2, x, 2.0, 2020-01-02, 1.0][3, 2, 2.0, null, null][4, 1.50, 2.0, null, null][5, y, 2.0, null, null]");
    assertFails("INSERT INTO t (a) VALUES (1, 2)", "2 values for 1 columns");
    assertFails("INSERT INTO t (a, a) VALUES (1, 2)", "assigned twice");
    assertFails("CREATE TABLE u (a int DEFAULT a)", "does not exist");
  }

  @Test
  void theWordDefaultStandsForAColumnsDefault() {
    run("CREATE TABLE t (a int, b int DEFAULT 7); INSERT INTO t VALUES (1, DEFAULT), (2, 0)");
    assertThat(run("SELECT * FROM t ORDER BY a")).isEqualTo("[1, 7][2, 0]");
    assertThat(run("UPDATE t SET a = DEFAULT, b = DEFAULT WHERE a = 2; SELECT * FROM t ORDER BY a"))
        .isEqualTo("[1, 7][null, 7]");
    assertFails("UPDATE t SET b = DEFAULT + 1", "DEFAULT can only be a whole value");
  }

  @Test
  void updateAndDeleteReadTheOldRowsAndLeaveThoseWhoseConditionIsNull() {
    run(
        "CREATE TABLE t (a int PRIMARY KEY, b int); INSERT INTO t VALUES (1, 5), (2, NULL), (3, 0)");
    assertThat(run("UPDATE t SET a = b, b = a WHERE b > 0; SELECT * FROM t ORDER BY a"))
        .isEqualTo("[2, null][3, 0][5, 1]");
    assertThat(
            run(
                "UPDATE t SET a = a + 1; DELETE FROM t x WHERE x.b = 0; SELECT a FROM t ORDER BY a"))
        .isEqualTo("[3][6]");
    assertFails("UPDATE t SET a = max(a), b = 1", "aggregate");
    assertThat(run("DELETE FROM t; SELECT count(*) FROM t")).isEqualTo("[0]");
  }

  @Test
  void aFailedChangeLeavesNoTrace() {
    run(
        "CREATE TABLE t (a int PRIMARY KEY, b text UNIQUE); INSERT INTO t VALUES (1, 'x'), (2, NULL)");
    assertFails("INSERT INTO t VALUES (3, 'y'), (4, 'x')", "duplicate key (b) = (x)");
    assertFails("INSERT INTO t VALUES (NULL, 'z')", "cannot be NULL");
    assertFails("UPDATE t SET a = 7", "duplicate key (a) = (7)");
    assertFails("UPDATE t SET a = 1 / (a - 2)", "division by zero");
    assertFails("CREATE TABLE u AS SELECT 1 / (a - 2) AS q FROM t", "division by zero");
    assertFails("SELECT * FROM u", "does not exist");
    assertThat(run("INSERT INTO t VALUES (3, 'y'), (4, NULL); SELECT * FROM t ORDER BY a"))
        .isEqualTo("[1, x][2, null][3, y][4, null]");
  }

  @Test
  void foreignKeysHoldFromBothSides() {
    run(
        "CREATE TABLE p (id int PRIMARY KEY, up int REFERENCES p); CREATE TABLE c (p decimal(3,1) REFERENCES p)");
    run("INSERT INTO p VALUES (1, 2), (2, NULL), (3, 3); INSERT INTO c VALUES (1), (NULL)");
    assertFails("INSERT INTO c VALUES (1.2)", "foreign key (p) = (1.2)");
    assertFails("INSERT INTO c VALUES (4)", "would match no row");
    assertFails("DELETE FROM p WHERE id = 1", "of table \"c\"");
    assertFails("UPDATE p SET id = 9 WHERE id = 2", "foreign key (up) = (2)");
    assertFails("DROP TABLE p", "a foreign key of table \"c\" depends");
    assertThat(
            run(
                "DELETE FROM p WHERE id = 3; DROP TABLE p CASCADE; INSERT INTO c VALUES (4); SELECT count(*) FROM c"))
        .isEqualTo("[3]");
  }

  @Test
  void aUniqueIndexIsAKeyUntilItIsDropped() {
    run("CREATE TABLE t (a int); CREATE UNIQUE INDEX i ON t (a); INSERT INTO t VALUES (1)");
    assertFails("INSERT INTO t VALUES (1)", "duplicate key");
    assertFails("CREATE INDEX i ON t (a)", "already exists");
    assertFails("CREATE INDEX ON t (b)", "no column");
    run("DROP INDEX i; INSERT INTO t VALUES (1)");
    assertFails("CREATE UNIQUE INDEX i ON t (a)", "duplicate key");
    assertFails("ALTER TABLE t ADD PRIMARY KEY (a)", "duplicate key");
  }

  @Test
  void aFileIsCopiedAndNeverWritten() {
    assertThat(
            run(
                "DELETE FROM f WHERE id = 2; INSERT INTO f VALUES (5, 'e'); SELECT * FROM f ORDER BY id"))
        .isEqualTo("[1, a][5, e]");
    assertFails("DROP TABLE f; SELECT * FROM f", "does not exist");
    assertThat(run("CREATE TABLE f (id int); SELECT count(*) FROM f")).isEqualTo("[0]");
    session = engine.newSession(Catalog.EMPTY);
    assertThat(run("INSERT INTO f VALUES (5, 'e'); SELECT count(*) FROM f")).isEqualTo("[4]");
    session = engine.newSession(Catalog.EMPTY);
    assertThat(run("SELECT count(*) FROM f")).isEqualTo("[3]");
  }

  @Test
  void theKeyOfAFileIsCheckedEvenIfThePlanDoesNotScanIt() {
    run("CREATE TABLE f (id int PRIMARY KEY, name text); CREATE TABLE t AS SELECT 2 AS a");
    assertFails("SELECT a FROM t LEFT JOIN f ON a = id", "duplicate key (id) = (2) in table \"f\"");
  }

  @Test
  void replacingATableDiscardsItsRows() {
    run("CREATE TABLE t AS SELECT 1 AS a; CREATE OR REPLACE TABLE t AS SELECT a + 1 AS b FROM t");
    assertThat(run("SELECT b FROM t")).isEqualTo("[2]");
    assertThat(run("CREATE OR REPLACE TABLE t (c text PRIMARY KEY); SELECT count(c) FROM t"))
        .isEqualTo("[0]");
  }

  @Test
  void viewsFollowTheirTablesAndHoldThem() {
    run(
        "CREATE TABLE t (a int); CREATE VIEW v (b) AS SELECT a + 1 FROM t; CREATE VIEW w AS SELECT * FROM v");
    assertThat(run("INSERT INTO t VALUES (1); SELECT b FROM w")).isEqualTo("[2]");
    assertFails("CREATE VIEW x AS SELECT c FROM t", "does not exist");
    assertFails("CREATE OR REPLACE VIEW v AS SELECT * FROM w", "does not exist");
    assertFails("CREATE OR REPLACE VIEW v AS SELECT a FROM t", "must keep the names and types");
    assertFails("CREATE TABLE v (a int)", "already exists");
    assertFails("DELETE FROM v", "is a view");
    assertFails("DROP TABLE t", "view \"v\" depends");
    assertFails("DROP TABLE t CASCADE; SELECT * FROM w", "\"w\" does not exist");
  }

  @Test
  void statisticsFollowChanges() {
    run("CREATE TABLE t (a int PRIMARY KEY)");
    IntStream.range(0, 300).forEach(a -> run("INSERT INTO t VALUES (" + a + ")"));
    assertThat(run("EXPLAIN SELECT a FROM t")).contains("300");
    assertFails("INSERT INTO t VALUES (17)", "duplicate key");
    assertThat(run("DELETE FROM t WHERE a >= 123; EXPLAIN SELECT a FROM t")).contains("123");
  }

  @Test
  void settingsLastUntilTheyAreReset() {
    String explain = "; EXPLAIN SELECT * FROM f a, f b WHERE a.id = b.id";
    String usual = run(explain);
    assertThat(run("SELECT disable_xform('ImplementHashJoin')" + explain))
        .doesNotContain("HashJoin");
    assertThat(
            run(
                "SELECT enable_xform('ImplementHashJoin'); SET pruning = off; SET join_order TO greedy"
                    + explain))
        .contains("HashJoin");
    assertThat(run("SET cost_model = cout" + explain)).isNotEqualTo(usual);
    assertThat(run("RESET ALL" + explain)).isEqualTo(usual);
    assertFails("SET join_order = best", "choose from adaptive");
    assertFails("SET threads = 1", "is no setting");
    assertFails("SELECT disable_xform('Nothing')", "Nothing");
  }

  @Test
  void anAggregatedTextIsLimitedLikeAnyOther() {
    assertFails(
        "SELECT string_agg(repeat('a', 1000000), '') FROM generate_series(1, 70)",
        "a computed text has at most");
  }

  @Test
  void preparingChangesNoRows() {
    assertThat(session.prepare(SourceText.of("test", "DELETE FROM f"), SearchOptions.DEFAULT))
        .isInstanceOf(Response.Skipped.class);
    assertThat(run("SELECT count(*) FROM f")).isEqualTo("[3]");
  }
}
