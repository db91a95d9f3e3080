package dev.iguazu.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.Executor;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.planner.codec.RecordTypes;
import dev.iguazu.planner.codec.ValueReader;
import dev.iguazu.planner.codec.ValueWriter;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import dev.iguazu.sql.Statement;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A plan with open parameters gives, for any values, the rows of the query that has them written.
 */
class GenericPlansTest {
  private static final List<Long> VALUES = Arrays.asList(null, -1L, 0L, 3L, 40L);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM t WHERE id = $1 OR id = $2",
        "SELECT * FROM t WHERE k = $1 AND $2 < id",
        "SELECT * FROM t WHERE id BETWEEN $1 AND $2",
        "SELECT id FROM t WHERE k IS NOT DISTINCT FROM $1 AND id <> $2",
        "SELECT id FROM t WHERE k = $1 AND k = $2",
        "SELECT id FROM t WHERE k NOT IN ($1, $2)",
        "SELECT id FROM t WHERE k = $1 AND id > $2 ORDER BY id DESC LIMIT 3",
        "SELECT min(id), max(id) FROM t WHERE k = $1 AND ($2 IS NULL OR id > $2)",
        "SELECT a.id, b.id FROM t a JOIN t b ON a.k = b.id WHERE a.k = $1 AND b.k < $2",
        "SELECT a.id, x FROM t a LEFT JOIN (SELECT id, $1 + 0 AS x FROM t WHERE k < $2) b ON a.k = b.id WHERE a.id < 9",
        "SELECT a.id FROM t a LEFT JOIN t b ON a.k = b.id WHERE coalesce(b.k, $1) = $2",
        "SELECT id FROM t a WHERE id < 50 AND $1 + 0 NOT IN (SELECT k FROM t b WHERE b.id = a.k + $2)",
        "SELECT k + $1, count(*) FROM t WHERE $2 > 0 GROUP BY k + $1",
        "SELECT count($1 + 0), sum(CASE WHEN $2 <> 0 THEN id / $2 END) FROM t"
      })
  void givesTheRowsOfItsValues(String sql) {
    Database database = new Database(Catalog.EMPTY, null, 1);
    try (Planner planner = Planner.builder().driver(Driver.INLINE).build();
        Executor executor = new Executor(1)) {
      Session session = new Session(planner, false, executor, database);
      Stream.of(
              "CREATE TABLE t (id int PRIMARY KEY, k int)",
              "CREATE INDEX i ON t (k, id)",
              "INSERT INTO t SELECT n, nullif(n * n % 97, 1) FROM generate_series(0, 2999) s(n)")
          .forEach(
              statement -> session.run(SourceText.of("setup", statement), SearchOptions.DEFAULT));
      Query all =
          ((Statement.Select) Sql.bind(SourceText.of("all", "SELECT * FROM t"), database.schema()))
              .query();
      Plan generic =
          planner.plan(
              Request.of(sql)
                  .withCatalog(
                      new Catalog(
                          database.schema(),
                          database.statistics(
                              all,
                              _ -> {
                                throw new AssertionError("no table is partitioned");
                              }))));
      for (Long first : VALUES) {
        for (Long second : VALUES) {
          String written =
              sql.replace("$1", "CAST(" + first + " AS int)")
                  .replace("$2", "CAST(" + second + " AS int)");
          Response.Answer expected =
              (Response.Answer)
                  session.run(SourceText.of("written", written), SearchOptions.DEFAULT);
          QueryResult actual =
              new PendingQuery(
                      executor, filled(generic, Arrays.asList(first, second)), database.load(all))
                  .execute();
          assertThat(rowsOf(actual)).as(written).isEqualTo(rowsOf(expected.result()));
        }
      }
    }
  }

  private static List<String> rowsOf(QueryResult result) {
    return IntStream.range(0, result.rows().rowCount())
        .mapToObj(row -> result.row(row).toString())
        .sorted()
        .toList();
  }

  /** Copies a plan, with values in place of its parameters. */
  private static Plan filled(Plan plan, List<Long> values) {
    List<Object> outside = new ArrayList<>();
    byte[] bytes =
        ValueWriter.compact(
            plan.root(),
            part -> {
              if (part instanceof Record && !(part instanceof Parameter)) {
                return part;
              }
              outside.add(
                  part instanceof Parameter(int number, DataType type)
                      ? new Literal(values.get(number - 1), type)
                      : part);
              return outside.size() - 1;
            },
            1 << 20);
    PlanNode root =
        (PlanNode)
            ValueReader.read(
                ByteBuffer.wrap(bytes),
                new RecordTypes(PlanNode.class),
                place -> outside.get((Integer) place));
    return new Plan(
        root,
        plan.outputs(),
        plan.ordering(),
        plan.target(),
        List.of(),
        true,
        false,
        List.of(),
        plan.counts(),
        plan.report(),
        plan.origin(),
        Duration.ZERO);
  }
}
