package dev.iguazu.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;
import java.util.stream.Collectors;

/** A small schema, and short ways to bind against it. */
final class Fixtures {
  static final Schema SCHEMA =
      define(
          """
          CREATE TABLE t (id int PRIMARY KEY, s smallint, i int, b bigint, d decimal(15,2), f float8,
                          x text, day date, at timestamp, p boolean, q boolean);
          CREATE TABLE u (id int, y text);
          CREATE TABLE "Mixed" ("UserId" int, "AB" int, "Ab" int, "select" int)
          """);

  private Fixtures() {}

  static Schema define(String ddl) {
    return Sql.define(SourceText.of("ddl", ddl), Schema.EMPTY);
  }

  static Query query(String sql) {
    return query(SourceText.of("q", sql), SCHEMA);
  }

  static Query query(SourceText sql, Schema schema) {
    return ((Statement.Select) Sql.bind(sql, schema)).query();
  }

  /** Binds an expression over table t. */
  static Scalar scalar(String expression) {
    return ((Project) query("SELECT " + expression + " FROM t").root())
        .assignments()
        .getFirst()
        .value();
  }

  /** Returns an expression over table t as it is bound. */
  static String bound(String expression) {
    return text(scalar(expression));
  }

  /** Returns a query's operators on one line. */
  static String shape(String sql) {
    return shape(query(sql).root());
  }

  private static String shape(Relation relation) {
    String inputs =
        relation.inputs().stream().map(Fixtures::shape).collect(Collectors.joining(", "));
    return switch (relation) {
      case Scan scan -> scan.alias() + scan.columns().stream().map(Column::name).sorted().toList();
      case Join join -> "Join" + texts(join.conditions()) + "(" + inputs + ")";
      case Filter filter -> "Filter" + texts(filter.conditions()) + "(" + inputs + ")";
      case Project project ->
          "Project"
              + texts(project.assignments().stream().map(Assignment::value).toList())
              + "("
              + inputs
              + ")";
      case Aggregate aggregate ->
          "Aggregate"
              + texts(aggregate.keys())
              + aggregate.calls().stream().map(SqlText::of).toList()
              + "("
              + inputs
              + ")";
      case Limit limit -> "Limit[" + limit.offset() + ", " + limit.count() + "](" + inputs + ")";
      default -> relation.getClass().getSimpleName();
    };
  }

  private static List<String> texts(List<? extends Scalar> scalars) {
    return scalars.stream().map(Fixtures::text).toList();
  }

  private static String text(Scalar scalar) {
    return SqlText.of(scalar).replaceAll("\\bt\\.", "");
  }

  /**
   * Checks that a statement fails for the reason, at the place that it marks with a section sign.
   */
  static void assertFails(String marked, String reason) {
    assertThatThrownBy(() -> Sql.bind(SourceText.of("q", marked.replace("§", "")), SCHEMA))
        .isInstanceOf(SourceException.class)
        .hasMessage("q:1:" + (marked.indexOf('§') + 1) + ": " + reason);
  }
}
