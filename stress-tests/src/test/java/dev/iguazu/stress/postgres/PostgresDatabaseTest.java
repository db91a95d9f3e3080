package dev.iguazu.stress.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.ColumnValues;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.planner.Agreement;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.postgres.PostgresDatabase;
import dev.iguazu.postgres.Trial;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.oracle.PostgreSql;
import dev.iguazu.stress.oracle.WithPostgres;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresDatabaseTest {
  @RegisterExtension static final WithPostgres POSTGRES = new WithPostgres();

  private static final String DEFINITIONS =
      """
      CREATE TYPE mood AS ENUM ('sad', 'fine', 'glad');
      CREATE DOMAIN positive AS integer CHECK (VALUE > 0);
      CREATE TABLE person (
        id serial PRIMARY KEY, token uuid UNIQUE, code char(4), name varchar(20) NOT NULL, mood mood, age positive,
        wealth numeric, height real, seen timestamptz, tags text[], notes json);
      INSERT INTO person (token, code, name, mood, age, wealth, height, seen, tags, notes)
        SELECT md5(i::text)::uuid, chr(97 + i % 3), 'n' || i % 50 || repeat(' ', i % 2), (enum_range(NULL::mood))[1 + i % 4],
          1 + i % 90, round(i / 7.0, i % 4), i / 3.0, timestamptz '2024-01-01' + i * interval '1 hour', ARRAY['a', i::text], '{"a":  1}'
        FROM generate_series(1, 1000) i;
      CREATE TABLE visit (person_id int NOT NULL REFERENCES person, token uuid, label varchar(9), day date, spent numeric(7,2))
        PARTITION BY RANGE (day);
      CREATE TABLE visit_old PARTITION OF visit FOR VALUES FROM (MINVALUE) TO ('2024-01-01');
      CREATE TABLE visit_2024 PARTITION OF visit FOR VALUES FROM ('2024-01-01') TO ('2025-01-01');
      CREATE TABLE visit_rest PARTITION OF visit DEFAULT;
      INSERT INTO visit SELECT 1 + i % 700, md5((i % 900)::text)::uuid, chr(97 + i % 4) || repeat(' ', i % 3), date '2023-06-01' + i % 800, i % 100 / 8.0
        FROM generate_series(1, 5000) i;
      CREATE INDEX ON visit (person_id, day) INCLUDE (spent);
      CREATE UNIQUE INDEX ON person (age) WHERE age > 100;
      CREATE TABLE region (name text) PARTITION BY LIST (name);
      CREATE TABLE region_a PARTITION OF region FOR VALUES IN ('it''s, (a)', NULL);
      CREATE TABLE region_b PARTITION OF region FOR VALUES IN ('b');
      CREATE SCHEMA "Back Office";
      CREATE TABLE "Back Office".person ("Id" int, "select" text, "a""b" int);
      INSERT INTO "Back Office".person VALUES (1, 'back\\slash', 3), (2, 'it''s', NULL), (NULL, NULL, 5);
      CREATE TABLE animal (id int PRIMARY KEY);
      CREATE TABLE dog () INHERITS (animal);
      INSERT INTO animal VALUES (1); INSERT INTO dog VALUES (1);
      CREATE TABLE loose (person_id int);
      INSERT INTO loose SELECT generate_series(900, 3000);
      ALTER TABLE loose ADD FOREIGN KEY (person_id) REFERENCES person NOT VALID;
      CREATE VIEW spending AS SELECT p.name, v.spent FROM person p JOIN visit v ON v.person_id = p.id WHERE p.name <> 'n1';
      CREATE VIEW tagged AS SELECT id, unnest(tags) AS tag FROM person;
      CREATE TABLE word (id int, plain text, sorted text COLLATE "und-x-icu", share real, at timestamp);
      INSERT INTO word VALUES (1, 'a', 'a', 0.1, '2024-01-01'), (2, 'B', 'B', 0.2, '2024-01-02');
      CREATE VIEW latest AS SELECT id, name FROM person ORDER BY seen DESC;
      CREATE ROLE guest LOGIN PASSWORD 'guest';
      GRANT SELECT ON spending TO guest;
      ANALYZE person, visit_2024, "Back Office".person, animal;
      """;

  private static PostgresDatabase database;
  private static Planner planner;

  @BeforeAll
  static void define() throws SQLException {
    try (PostgreSql session = new PostgreSql(POSTGRES.server().url())) {
      session.execute(DEFINITIONS);
    }
    database = PostgresDatabase.connect(POSTGRES.server().url());
    planner = plannerOf(database);
  }

  private static Planner plannerOf(PostgresDatabase of) {
    return Planner.builder()
        .catalog(of.catalog())
        .options(SearchOptions.DEFAULT.withTarget(Target.POSTGRES))
        .build();
  }

  @AfterAll
  static void close() {
    planner.close();
    database.close();
  }

  private static Table table(String name) {
    return database.catalog().schema().table(name).orElseThrow();
  }

  private static Trial compare(String sql) {
    Plan plan = planner.plan(sql);
    return database.compare(sql, plan, plan.toSql().withHintPlan(), 1, Duration.ofSeconds(30));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM person p JOIN visit v ON v.person_id = p.id WHERE age < 5",
        "SELECT p.id, notes, tags FROM person p JOIN visit v USING (token) WHERE token = 'c4ca4238-a0b9-2382-0dcc-509a6f75849b'",
        "SELECT mood, count(*), max(seen) FROM person WHERE mood > 'sad' GROUP BY mood ORDER BY mood DESC",
        "SELECT code, token, name, count(*) FROM person WHERE id < 9 GROUP BY ROLLUP (code, token, name)",
        "SELECT count(*) FROM person p, visit v, visit w WHERE p.code = v.label AND p.code = w.label AND p.id < 3 AND v.person_id < 4 AND w.person_id < 9",
        "SELECT id FROM person p WHERE code = 'a  ' AND EXISTS (SELECT 1 FROM visit WHERE label = p.code AND person_id = p.id)",
        "SELECT id, CAST(wealth + 1 AS text), height * 2, -height, wealth / 3, CAST(age AS numeric(9,3)) FROM person WHERE wealth < 2",
        "SELECT id, (SELECT CAST(p.wealth AS text) || count(*) FROM visit WHERE spent > p.wealth) FROM person p WHERE id < 40",
        "SELECT CAST(sum(CASE WHEN spent > 100 THEN spent ELSE 0 END) AS text), avg(person_id), stddev(person_id) FROM visit",
        "SELECT count(*) FROM visit WHERE spent / 3 >= 2.0 / 3.0 AND spent <= 2",
        "SELECT id, seen < now(), current_date, now() - seen > interval '1 day' FROM person WHERE seen >= '2024-02-11'",
        "SELECT avg(seen - timestamp '2024-01-01'), date_trunc('day', max(seen)) FROM person",
        "SELECT token, code FROM person INTERSECT SELECT token, code FROM person WHERE id % 2 = 0",
        "SELECT p.*, count(*) FROM (SELECT id, name FROM person) p JOIN visit ON person_id = id GROUP BY id, name ORDER BY 1 LIMIT 4",
        "SELECT b.\"select\", \"a\"\"b\", person.name FROM \"Back Office\".person b JOIN public.person ON person.id = b.\"Id\" WHERE \"select\" <> 'back\\slash'",
        "SELECT id FROM person WHERE id NOT IN (SELECT \"Id\" FROM \"Back Office\".person WHERE \"a\"\"b\" = 3) AND id < 4",
        "SELECT name, sum(spent) FROM spending WHERE name ILIKE 'N2%' GROUP BY name",
        "SELECT tag, name FROM tagged JOIN person USING (id) WHERE id = 3",
        "SELECT id FROM person WHERE seen < now() - interval '1 day' AND seen < date_trunc('month', localtimestamp) AND id < 3",
        "SELECT id FROM person WHERE seen <= '2024-01-01T05:00:00Z' OR seen IN ('2024-01-02 05:00+05', '2024-01-03')",
        "SELECT * FROM latest WHERE id > 5 LIMIT 3",
        "SELECT string_agg(name, ',') FROM (SELECT name FROM person WHERE id < 9 ORDER BY id DESC) z",
        "SELECT a.id FROM word a JOIN word b ON a.plain = b.sorted WHERE b.sorted < 'B'",
        "SELECT a.id FROM word a JOIN (SELECT upper(sorted) || 'a' AS u FROM word) b ON upper(a.plain) || 'a' = u WHERE u < 'b'",
        "SELECT * FROM (SELECT mood FROM person WHERE id < 3 UNION ALL SELECT 'sad') z WHERE mood < 'glad'",
        "SELECT * FROM (SELECT code FROM person WHERE id < 4 UNION ALL SELECT 'a ') z WHERE code = 'a'",
        "SELECT * FROM (SELECT plain FROM word UNION ALL SELECT sorted FROM word UNION ALL SELECT 'a') z WHERE plain < 'B'",
        "SELECT * FROM (SELECT share FROM word UNION ALL SELECT 0.1) z WHERE share < 0.15",
        "SELECT seen FROM person WHERE false UNION ALL SELECT at FROM word",
        "SELECT p.*, count(*) FROM person p JOIN visit ON person_id = id WHERE id < 4 GROUP BY p.id",
        "SELECT count(*) FROM word WHERE share = 0.1 OR share = 0.2",
        "SELECT trim(plain), 1::int, 1::real, 'a'::char(3), CASE WHEN id = 1 THEN 0 ELSE id END, (CASE WHEN id = 1 THEN 0 END)::bigint, plain ILIKE 'a' FROM word",
        "SELECT DISTINCT id FROM animal",
        "SELECT count(*) FROM loose JOIN person ON id = person_id",
        "WITH RECURSIVE up(n) AS (SELECT min(id) FROM person UNION ALL SELECT n + 1 FROM up JOIN person ON id = n WHERE n < 5) SELECT * FROM up"
      })
  void theRewriteHasTheColumnsAndRowsOfTheOriginal(String sql) {
    Trial trial = compare(sql);

    assertThat(trial.agreement())
        .as(planner.plan(sql).toSql().query())
        .isEqualTo(new Agreement(Agreement.Kind.SAME, ""));
    assertThat(trial.rows()).isPositive();
  }

  @Test
  void anOrderInAViewAndAZoneInALiteralAreWritten() {
    assertThat(planner.plan("SELECT id FROM latest LIMIT 3").toSql().query())
        .contains("ORDER BY person.seen DESC");
    assertThat(
            planner
                .plan("SELECT id FROM person WHERE seen > '2024-01-01T05:00:00Z'")
                .toSql()
                .query())
        .contains("05:00:00Z");
  }

  @Test
  void readsKeysAndIndexesThatHoldForEveryRow() {
    assertThat(table("person").keys())
        .containsExactly(new Key(List.of("id"), true), new Key(List.of("token"), false));
    assertThat(table("visit").indexedColumns()).containsExactly(List.of("person_id", "day"));
    assertThat(table("visit").foreignKeys())
        .containsExactly(new ForeignKey(List.of("person_id"), "person", List.of("id")));
    assertThat(table("loose").foreignKeys()).isEmpty();
    assertThat(table("animal").keys()).isEmpty();
  }

  @Test
  void readsStatistics() {
    Map<String, TableStatistics> tables = database.statistics().tables();
    Map<String, ColumnStatistics> person = tables.get("person").columns();

    assertThat(tables.get("person").rows()).isEqualTo(1000);
    assertThat(person.get("id").distinct()).as("a share of the rows").isEqualTo(1000);
    assertThat(person.get("age").distinct()).isEqualTo(90);
    assertThat(person.get("mood").nullFraction()).isEqualTo(0.25);
    assertThat(person.get("code").values().common())
        .extracting(ColumnValues.Common::value)
        .containsExactlyInAnyOrder("a", "b", "c");
    assertThat(person.get("seen").min()).isEqualTo(LocalDateTime.of(2024, 1, 1, 1, 0));
    assertThat(tables.get("Back Office.person").rows()).isEqualTo(3);
    assertThat(tables.get("loose").rows()).as("by its size").isBetween(1000.0, 5000.0);
    assertThat(tables.get("visit").columns().get("spent").distinct())
        .as("from a partition")
        .isEqualTo(100);
    assertThat(database.unanalyzedTables()).contains("loose").doesNotContain("person", "tagged");
  }

  @Test
  void prunesPartitions() {
    assertThat(planner.plan("SELECT * FROM visit WHERE day = '2024-03-01'").explain())
        .contains("(1 of 3 partitions)", "reading visit_2024");
    assertThat(planner.plan("SELECT * FROM region WHERE name = 'it''s, (a)'").explain())
        .contains("(1 of 2 partitions)", "reading region_a");
  }

  @Test
  void aViewIsReadThroughOnlyByWhoMayReadItsTables() {
    String sql = "SELECT count(*) FROM spending";
    try (PostgresDatabase guests =
            PostgresDatabase.connect(
                POSTGRES.server().urlWithoutPassword().replace("tester", "guest&password=guest"));
        Planner ofGuests = plannerOf(guests)) {
      Plan plan = ofGuests.plan(sql);

      assertThat(planner.plan(sql).root().relations()).containsExactlyInAnyOrder("p", "v");
      assertThat(plan.root().relations()).containsExactly("spending");
      assertThat(
              guests.compare(sql, plan, plan.toSql(), 1, Duration.ofSeconds(30)).agreement().kind())
          .isEqualTo(Agreement.Kind.SAME);
      assertThat(guests.statistics().tables()).containsOnlyKeys("spending");
    }
  }

  @Test
  void aSubqueryWithTwoRowsStillFails() {
    String sql = "SELECT (SELECT day FROM visit WHERE person_id = p.id) FROM person p";
    Plan plan = planner.plan(sql);

    assertThatThrownBy(
            () -> database.compare("SELECT 1", plan, plan.toSql(), 1, Duration.ofSeconds(30)))
        .hasMessageContaining("more than one row");
  }

  @Test
  void aTrialSeesOtherRowsOrdersAndTypes() {
    Plan plan = planner.plan("SELECT id FROM person ORDER BY id LIMIT 3");

    assertThat(
            List.of(
                "SELECT id FROM person ORDER BY id LIMIT 3 OFFSET 1",
                "SELECT id FROM person WHERE id < 4 ORDER BY id DESC",
                "SELECT id::bigint FROM person ORDER BY id LIMIT 3"))
        .extracting(other ->
            database
                .compare(other, plan, plan.toSql(), 1, Duration.ofSeconds(30))
                .agreement()
                .kind())
        .containsOnly(Agreement.Kind.DIFFERENT);
  }

  @Test
  void aTrialWritesNothingAndEndsInTime() {
    Plan plan = planner.plan("SELECT 1");

    assertThatThrownBy(() ->
            database.compare(
                "DELETE FROM loose RETURNING 1", plan, plan.toSql(), 1, Duration.ofSeconds(30)))
        .hasMessageContaining("read-only");
    Trial slow =
        database.compare("SELECT pg_sleep(600)", plan, plan.toSql(), 2, Duration.ofSeconds(1));
    assertThat(slow.original()).isNull();
    assertThat(slow.rewritten()).isNotNull();
    assertThat(slow.agreement()).isNull();
  }
}
