package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.Target;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.ExportedQuery;
import dev.iguazu.sql.SourceText;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetsTest {
  private static final Catalog CATALOG =
      Catalog.fromDdl(
          """
          CREATE TABLE customer (id int PRIMARY KEY, name text, nation int) DISTRIBUTED BY (id);
          CREATE TABLE purchase (id int, customer_id int, product int, day date, total decimal(9,2))
            PARTITION BY RANGE (day) DISTRIBUTED BY (customer_id);
          CREATE TABLE early PARTITION OF purchase FOR VALUES FROM (MINVALUE) TO ('2024-01-01');
          CREATE TABLE current PARTITION OF purchase FOR VALUES FROM ('2024-01-01') TO ('2025-01-01');
          CREATE TABLE other PARTITION OF purchase DEFAULT;
          CREATE INDEX ON purchase (customer_id);
          CREATE TABLE refund (purchase_id int, kind text) PARTITION BY LIST (kind);
          CREATE TABLE kinds_ab PARTITION OF refund FOR VALUES IN ('a', 'b');
          CREATE TABLE kinds_c PARTITION OF refund FOR VALUES IN ('c', NULL);
          CREATE TABLE nation (id int PRIMARY KEY, name text) DISTRIBUTED REPLICATED;
          CREATE TABLE product (id int PRIMARY KEY, name text)
          """,
          """
          {"tables": {"customer": {"rows": 20000000, "columns": {"name": {"distinct": 20000000}}},
            "purchase": {"rows": 200000000, "columns": {"id": {"distinct": 200000000}, "customer_id": {"distinct": 20000000}}},
            "refund": {"rows": 50000000, "columns": {"purchase_id": {"distinct": 50000000}}},
            "nation": {"rows": 200}, "product": {"rows": 5000}}}
          """);

  private static Plan plan(String sql, SearchOptions options) {
    try (Planner planner = Planner.builder().catalog(CATALOG).options(options).build()) {
      return planner.plan(sql);
    }
  }

  private static Plan plan(String sql, Target target) {
    return plan(sql, SearchOptions.DEFAULT.withTarget(target));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name FROM customer c JOIN purchase ON c.id = customer_id                             | Gather
          total FROM purchase JOIN product p ON p.id = product                                 | Gather Broadcast
          c.name FROM customer c JOIN nation n ON n.id = nation                                | Gather
          c.name FROM nation n LEFT JOIN customer c ON n.id = c.id                             | Gather Redistribute
          kind FROM purchase p JOIN refund ON p.id = purchase_id                               | Gather Redistribute Redistribute
          kind FROM customer c JOIN refund ON c.id = purchase_id                               | Gather Redistribute
          c.id, sum(total) FROM customer c JOIN purchase ON c.id = customer_id GROUP BY c.id   | Gather
          product, sum(total) FROM purchase GROUP BY product                                   | Gather FinalAggregate Redistribute PartialAggregate
          product, count(DISTINCT day) FROM purchase GROUP BY product                          | Gather Redistribute
          """)
  void rowsMoveOnlyWhereTheyMust(String rest, String moves) {
    List<String> operators =
        Lists.map(
            plan("SELECT " + rest, Target.SPARK).root().nodes(),
            node -> OperatorDescription.of(node.operator()).name());

    assertThat(operators)
        .filteredOn(name -> name.matches("Gather|Broadcast|Redistribute|(Final|Partial).*"))
        .containsExactlyInAnyOrder(moves.split(" "));
  }

  @Test
  void aBroadcastCostsMoreOnMoreNodes() {
    String sql =
        "SELECT total FROM purchase p JOIN customer c ON c.id = p.id WHERE nation IN (1, 2, 3, 4, 5, 6, 7, 8)";
    SearchOptions spark = SearchOptions.DEFAULT.withTarget(Target.SPARK);

    assertThat(plan(sql, spark.withNodes(4)).explain()).contains("Broadcast");
    assertThat(plan(sql, spark.withNodes(10_000)).explain()).doesNotContain("Broadcast");
  }

  @Test
  void withoutAnEnforcerAnotherIsUsedOrNoneIsNamed() {
    SearchOptions spark = SearchOptions.DEFAULT.withTarget(Target.SPARK);
    String sql = "SELECT sum(total) FROM purchase JOIN product p ON p.id = product";

    assertThat(plan(sql, spark.withDisabledRules(Set.of("EnforceBroadcast"))).explain())
        .contains("Redistribute");
    assertThatThrownBy(() -> plan(sql, spark.withDisabledRules(Set.of("EnforceGather"))))
        .hasMessageContaining("no enabled rule");
  }

  @Test
  void theOrderForPostgresCountsOnIndexesAndThatForDuckDbDoesNot() {
    String sql =
        "SELECT total FROM customer c JOIN purchase ON c.id = customer_id WHERE name = 'Ada'";

    assertThat(plan(sql, Target.POSTGRES).explainWithRules())
        .contains("IndexJoin", "ImplementLookupJoin");
    assertThat(plan(sql, Target.DUCKDB).explain())
        .contains("HashJoin")
        .doesNotContain("Index", "reduced on");
  }

  @Test
  void aCachedPlanServesOnlyItsOwnTarget() {
    try (Planner planner = Planner.builder().catalog(CATALOG).build()) {
      for (Target target : Target.values()) {
        assertThat(
                planner
                    .plan(
                        Request.of("SELECT id FROM nation")
                            .withOptions(SearchOptions.DEFAULT.withTarget(target)))
                    .target())
            .isEqualTo(target);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          purchase WHERE day = '2024-01-01'                      | current
          purchase WHERE day < '2024-01-01'                      | early, other
          purchase WHERE day <= '2024-01-01'                     | early, current, other
          purchase WHERE day >= '2025-01-01'                     | other
          purchase WHERE day IN ('2020-01-01', '2030-01-01')     | early, other
          purchase WHERE day IS NULL                             | other
          purchase WHERE day = '2024-05-05' OR total > 1         | early, current, other
          refund WHERE kind <> 'c'                               | kinds_ab
          refund WHERE kind IS NULL                              | kinds_c
          """)
  void boundsPrunePartitions(String rest, String kept) {
    assertThat(plan("SELECT 1 FROM " + rest, Target.LOCAL).explain()).endsWith("reading " + kept);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          purchase FOR VALUES FROM ('2024-06-01') TO ('2026-01-01') | would overlap partition "current"
          purchase FOR VALUES FROM ('2026-01-01') TO ('2026-01-01') | has an empty range
          purchase FOR VALUES IN ('2026-01-01')                     | partitioned by RANGE
          purchase DEFAULT                                          | would overlap partition "other"
          refund FOR VALUES IN ('d', NULL)                          | would overlap
          product DEFAULT                                           | is not partitioned
          """)
  void aPartitionThatDoesNotFitIsRefused(String rest, String reason) {
    assertThatThrownBy(
            () -> CATALOG.withDdl(SourceText.of("ddl", "CREATE TABLE p PARTITION OF " + rest)))
        .isInstanceOf(SourceException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void sqlForPostgresPinsTheOrderAndCanCarryHints() {
    ExportedQuery sql =
        plan(
                "SELECT total AS \"Sum\" FROM purchase p, customer c WHERE c.id = customer_id AND name = 'a\\b''c'",
                Target.POSTGRES)
            .toSql();

    assertThat(sql.withHintPlan().script())
        .isEqualTo(
            """
            SET join_collapse_limit = 1;
            SET from_collapse_limit = 1;
            /*+
              Leading((c p))
              NestLoop(c p)
            */
            SELECT p.total AS "Sum"
            FROM customer AS c
            JOIN purchase AS p ON c.id = p.customer_id
            WHERE c.name = E'a\\\\b''c';
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          DUCKDB | regexp_replace(name, 'a', 'b') FROM nation                             | regexp_replace(nation.name, 'a', 'b') cannot be written for DuckDB
          DUCKDB | CAST(sqrt(id) AS text) FROM nation                                     | a cast of double to text
          SPARK  | * FROM generate_series(1, 3)                                           | generate_series cannot be written for Spark
          SPARK  | sum(id) OVER (ORDER BY id GROUPS 1 PRECEDING) FROM nation              | a frame in GROUPS
          LOCAL  | 1                                                                      | SQL is written for a target
          """)
  void whatWouldChangeItsMeaningIsRefusedByName(Target target, String rest, String reason) {
    assertThatThrownBy(plan("SELECT " + rest, target)::toSql).hasMessageContaining(reason);
  }
}
