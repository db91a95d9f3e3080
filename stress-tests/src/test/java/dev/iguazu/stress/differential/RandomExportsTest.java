package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.ExportedQuery;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Oracle;
import dev.iguazu.stress.oracle.PostgreSql;
import dev.iguazu.stress.oracle.Rows;
import dev.iguazu.stress.oracle.WithPostgres;
import dev.iguazu.stress.query.RandomDatabase;
import dev.iguazu.stress.query.RandomScript;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The SQL that is written for random queries gives the rows that the originals give. */
class RandomExportsTest {
  private static final int FIRST = Integer.getInteger("iguazu.random.first", 0);
  private static final int QUERIES =
      Integer.getInteger("iguazu.random.queries", Boolean.getBoolean("iguazu.long") ? 10_000 : 400);
  private static final int QUERIES_PER_DATABASE = 100;

  private final List<String> faults = new ArrayList<>();
  private int compared;

  private interface Opening {
    Oracle open() throws SQLException;
  }

  @Test
  void onDuckDb() throws SQLException {
    check(Target.DUCKDB, DuckDb::new);
  }

  @Test
  void duckDbIsGivenWhatItsFunctionsAndTypesNeed() throws SQLException {
    String table = "CREATE TABLE t (n smallint, s text)";
    try (Planner planner =
            Planner.builder()
                .catalog(Catalog.fromDdl(table))
                .options(SearchOptions.DEFAULT.withTarget(Target.DUCKDB))
                .build();
        DuckDb oracle = new DuckDb()) {
      oracle.execute(table + "; INSERT INTO t VALUES (3, 'a'); RESET integer_division");

      assertThat(
              oracle.query(
                  planner
                      .plan("SELECT n + 32767, n / 2, lpad(s, 3), substring(s, 0, 2) FROM t")
                      .toSql()
                      .query()))
          .containsExactly(List.of(32770L, 1L, "  a", "a"));
    }
  }

  @Nested
  class OnPostgres {
    @RegisterExtension static final WithPostgres POSTGRES = new WithPostgres();

    @Test
    void keepsRowsAndTypes() throws SQLException {
      check(Target.POSTGRES, () -> new PostgreSql(POSTGRES.newSchema()));
    }
  }

  private void check(Target target, Opening opening) throws SQLException {
    try (Engine engine = new Engine(1, Driver.INLINE, null)) {
      for (int first = FIRST; first < FIRST + QUERIES; first += QUERIES_PER_DATABASE) {
        RandomDatabase database = new RandomDatabase(-1 - first / QUERIES_PER_DATABASE);
        Session session = engine.newSession(Catalog.EMPTY);
        try (Oracle oracle = opening.open()) {
          for (String statement : Lists.concatenate(database.definitions(), database.inserts())) {
            Answer.of(oracle, statement + ";\nSELECT 1");
            own(session, statement);
          }
          for (int seed = first; seed < first + QUERIES_PER_DATABASE; seed++) {
            check(seed, database.query(seed), target, session, oracle);
          }
        }
      }
    }
    assertThat(faults.stream().sorted(Comparator.comparingInt(String::length)).limit(6))
        .as("%d faults", faults.size())
        .isEmpty();
    assertThat(compared).as("queries compared").isGreaterThan(QUERIES / 2);
  }

  private static Answer own(Session session, String sql) {
    try {
      return new Answer(Rows.of(session, sql), null);
    } catch (IguazuException failure) {
      return Answer.failed(failure);
    }
  }

  /** PostgreSQL's answer to the original is the one to give. DuckDB's may differ from that. */
  private void check(int seed, RandomScript script, Target target, Session session, Oracle oracle)
      throws SQLException {
    Answer original = Answer.of(oracle, script.sql());
    Answer own = own(session, script.sql());
    if (!original.hasRows() || !own.hasRows()) {
      return;
    }
    SearchOptions options =
        SearchOptions.DEFAULT
            .withTarget(target)
            .withCostModel(seed % 2 == 0 ? CostModel.DEFAULT : new ErraticCosts(seed));
    ExportedQuery sql;
    try {
      sql =
          ((Response.Answer) session.prepare(SourceText.of("q", script.sql()), options))
              .plan()
              .toSql();
    } catch (IguazuException refusal) {
      assertThat(refusal).as(script.sql()).hasMessageContaining("with the same meaning");
      return;
    }
    Answer exported = oracle.withSettingsOf(sql, () -> Answer.of(oracle, sql.query()));
    if (exported.failedWith("out of range", "Out of Range", "Could not cast value")) {
      return;
    }
    compared++;
    String fault = "";
    if (!exported.confirms(original, script.isOrdered())
        && !(target == Target.DUCKDB && exported.confirms(own, script.isOrdered()))) {
      fault = exported.differenceFrom(original, script.isOrdered()).orElse("" + exported.failure());
    } else if (target == Target.POSTGRES
        && !oracle.typesOf(sql.query()).equals(oracle.typesOf(script.sql()))) {
      fault = oracle.typesOf(sql.query()) + " are not " + oracle.typesOf(script.sql());
    }
    if (!fault.isEmpty()) {
      faults.add(
          "%n== seed %d: %s%n%s%n-- became:%n%s%n"
              .formatted(seed, fault, script.sql(), sql.query()));
    }
  }
}
