package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.sql.SourceText;
import java.util.concurrent.Future;

/** A small catalog, and queries on it. */
final class Shop {
  static final String DDL =
      """
      CREATE TABLE customer (id int PRIMARY KEY, name text, joined date);
      CREATE TABLE purchase (customer_id int REFERENCES customer, total decimal(9,2));
      CREATE TABLE note (body text)
      """;
  static final Catalog CATALOG =
      withRows(withRows(Catalog.fromDdl(DDL), "customer", 1000), "purchase", 50_000);
  static final String JOIN =
      "SELECT name, total FROM customer c JOIN purchase p ON id = customer_id";

  private Shop() {}

  static Catalog withRows(Catalog catalog, String table, int rows) {
    return catalog.withStatistics(
        SourceText.of("rows", "{\"tables\": {\"%s\": {\"rows\": %d}}}".formatted(table, rows)));
  }

  static Catalog withDdl(String ddl) {
    return CATALOG.withDdl(SourceText.of("ddl", ddl));
  }

  static Planner.Builder planner() {
    return Planner.builder().catalog(CATALOG).threads(2);
  }

  static PlanningException.Reason reasonOf(Future<Plan> failed) {
    return ((PlanningException) catchThrowable(failed::get).getCause()).reason();
  }
}
